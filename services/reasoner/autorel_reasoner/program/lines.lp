% The lines along which rules run, and which operators hold along all of them.
% Reads value/3, reading/4, and fits/2 and guess/3 from the operators.
% Defines shape/3, straight/1, line/3, at/3, probe/3, upto/4 and holds/3.

% Cell C is the I-th of the K-th line in a direction. Diagonals wrap around, and both count from 0 here.
lies(rows,Y,X,Y*K+X+1) :- grid(R,K), K > 1, Y = 0..R-1, X = 0..K-1.
lies(columns,X,Y,Y*K+X+1) :- grid(R,K), R > 1, Y = 0..R-1, X = 0..K-1.
lies(diagonals,(X-Y+N)\N,Y,C) :- grid(N,N), N > 2, lies(rows,Y,X,C).
lies(antidiagonals,(X+Y)\N,Y,C) :- grid(N,N), N > 2, lies(rows,Y,X,C).
straight(rows;columns).

% shape(Direction,Lines,Length)
shape(rows,R,K) :- grid(R,K), K > 1.
shape(columns,K,R) :- grid(R,K), R > 1.
shape((diagonals;antidiagonals),N,N) :- grid(N,N), N > 2.

% Lines are renumbered from 1 so that the one through the blank comes last.
place(D,(K-G-1+M)\M+1,I+1,C) :- lies(D,K,I,C), lies(D,G,_,B), blank(B), shape(D,M,_).
gap(D,I) :- place(D,_,I,B), blank(B).

% A line is looked at only while some operator has held on all before it.
open(A,D,1) :- argument(A,_,_), shape(D,_,_).
open(A,D,K+1) :- upto(A,D,K,_), shape(D,M,_), K < M.

% The last line is tried with the value of each option in the blank, and with each operator's guess.
filled(A,D,K,0) :- open(A,D,K).
filled(A,D,M,X) :- open(A,D,M), shape(D,M,_), option(_,C), reading(A,C,X,_).
filled(A,D,M,X) :- open(A,D,M), shape(D,M,_), guess(A,D,X).

% A line is named (Argument,Direction,Number,Filling,Revision), and at(Line,I,X) gives its values.
line((A,D,K,F,none),A,D) :- filled(A,D,K,F).
line((A,D,K,F,(C,X)),A,D) :- filled(A,D,K,F), place(D,K,_,C), reading(A,C,X,P), P > 0.
at((A,D,K,F,none),I,X) :- filled(A,D,K,F), place(D,K,I,C), value(A,C,X).
at((A,D,M,F,none),I,F) :- filled(A,D,M,F), shape(D,M,_), gap(D,I).
at((A,D,K,F,(C,X)),I,X) :- line((A,D,K,F,(C,X)),A,D), place(D,K,I,C).
at((A,D,K,F,(C,X)),J,Y) :- line((A,D,K,F,(C,X)),A,D), place(D,K,I,C), at((A,D,K,F,none),J,Y), J != I.

% The probe is the last line with nothing in the blank. Operators guess from it.
probe((A,D,M,0,none),A,D) :- open(A,D,M), shape(D,M,_).

% An operator holds if it fits every line, the last with some filling.
upto(A,D,1,Op) :- fits((A,D,1,_,_),Op).
upto(A,D,K,Op) :- fits((A,D,K,_,_),Op), upto(A,D,K-1,Op).
holds(A,D,Op) :- upto(A,D,M,Op), shape(D,M,_).
