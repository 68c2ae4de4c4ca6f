"""The parts that passes are built from: cloning, preheaders, algebra and the guards of loops."""
