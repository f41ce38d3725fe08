% The lines along which rules run, and the operators that hold along all of them.
% Reads value/3, and fits/3 and guess/3 from the operators.
% Defines shape/3, place/4, gap/2, line/6, word/2, prefix/2, upto/4 and holds/3.
%
% A line's values are one term, a word: 4, 5, 6 is (((nil,4),5),6). An operator says which words it fits.

% shape(Direction,Lines,Length). Cell C is the I-th of the K-th line, both counted from 0.
shape(rows,R,K) :- grid(R,K), K > 1.
shape(columns,K,R) :- grid(R,K), R > 1.
lies(rows,Y,X,Y*K+X+1) :- shape(rows,R,K), Y = 0..R-1, X = 0..K-1.
lies(columns,X,Y,Y*K+X+1) :- shape(columns,K,R), Y = 0..R-1, X = 0..K-1.

% Lines are renumbered from 1 so that the one through the blank comes last.
place(D,(K-G-1+M)\M+1,I+1,C) :- blank(B), lies(D,G,_,B), shape(D,M,_), lies(D,K,I,C).

% A line is spelt out only while some operator has held on all before it.
% spelt(Argument,Direction,Line,Length,Word,Filling,Revision), where (0,0,0) is no revision.
spelt(A,D,1,0,nil,0,(0,0,0)) :- argument(A,_,_), shape(D,_,_).
spelt(A,D,K+1,0,nil,0,(0,0,0)) :- upto(A,D,K,_), place(D,K+1,1,_).
spelt(A,D,K,I+1,(W,X),F,R) :- spelt(A,D,K,I,W,F,R), place(D,K,I+1,C), value(A,C,X).

% The blank is tried with each option's value, with each operator's guess, and with 0 for them to guess from.
spelt(A,D,K,I+1,(W,X),X,R) :- spelt(A,D,K,I,W,_,R), place(D,K,I+1,C), blank(C), filling(A,D,X).
open(A,D) :- spelt(A,D,K,0,_,_,_), shape(D,K,_).
filling(A,D,X) :- open(A,D), option(_,C), value(A,C,X).
filling(A,D,X) :- guess(A,D,X).
filling(A,D,0) :- open(A,D).

prefix(A,W) :- spelt(A,_,_,_,W,_,_).
line(A,D,K,W,F,R) :- spelt(A,D,K,N,W,F,R), shape(D,_,N).
word(A,W) :- line(A,_,_,W,_,_).
probe(A,D,W) :- line(A,D,K,W,0,(0,0,0)), shape(D,K,_).

% An operator holds if it fits every line, the last with some filling.
upto(A,D,1,Op) :- line(A,D,1,W,_,_), fits(A,W,Op).
upto(A,D,K,Op) :- line(A,D,K,W,_,_), fits(A,W,Op), upto(A,D,K-1,Op).
holds(A,D,Op) :- upto(A,D,K,Op), shape(D,K,_).
allowed(A,D,Op,X,R) :- holds(A,D,Op), shape(D,K,_), line(A,D,K,W,X,R), fits(A,W,Op).
