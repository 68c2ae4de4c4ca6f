syntax keyword toyKeyword as break by class continue def else enum export extern fn for if in
syntax keyword toyKeyword interface let match pub return self struct then use var while
syntax match toyKeyword /\<defer\ze\s\+[[:alpha:]_{]\|\<type\ze\s\+\u\|^test\ze\s*"\|\<panics\ze\s*"/
syntax keyword toyType int i8 i16 i32 i64 u8 u16 u32 u64 float f32 f64 bool string ptr
syntax keyword toyBoolean true false
syntax match toyFunction /\<[[:lower:]_]\k*\ze(/
syntax match toyType /\<\u\k*/
syntax match toyNumber /\<\d\w*\%(\.\d\w*\)\?/
syntax match toyString /'\%([^'\\]\|\\.\)*'/
syntax region toyString start=/"/ skip=/\\./ end=/"/ oneline
syntax region toyString start=/\<f"/ skip=/\\./ end=/"/ oneline contains=toyBraces,toyHole
syntax region toyString start=/f\?"""/ skip=/\\./ end=/"""/
syntax region toyHole start=/{/ end=/}/ oneline contained contains=TOP
syntax match toyBraces /{{/ contained transparent contains=NONE
syntax match toyComment "//.*\|\%^#!.*"
syntax region toyBlockComment start="/\*" end="\*/" contains=toyBlockComment

for s:group in ['Keyword', 'Type', 'Boolean', 'Function', 'Number', 'String', 'Comment']
  execute 'highlight default link toy' .. s:group s:group
endfor
highlight default link toyBlockComment Comment
let b:current_syntax = 'toy'
