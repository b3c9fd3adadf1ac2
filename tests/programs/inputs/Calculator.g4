grammar Calculator;

program    : statement+ EOF ;
statement  : NAME '=' expression ';'                          # assignment
           | 'if' expression statement ('else' statement)?    # choice
           | 'print' expression (',' expression)* ';'         # print
           ;
expression : <assoc=right> expression '^' expression
           | expression operator=('*' | '/') expression
           | expression operator=('+' | '-') expression
           | '(' expression ')'
           | NUMBER
           | NAME
           ;

NUMBER  : [0-9]+ ('.' [0-9]+)? ;
NAME    : [a-zA-Z_] [a-zA-Z_0-9]* ;
COMMENT : '/*' .*? '*/' -> channel(HIDDEN) ;
SPACE   : [ \t\r\n]+ -> skip ;
