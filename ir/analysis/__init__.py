"""Questions about TAC. An analysis changes nothing, and describes the code as it was when asked."""
