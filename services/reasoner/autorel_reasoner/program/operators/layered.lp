% layered: the parts of a drawing fall into two layers that nothing tells apart but the rule that each follows.
% Reads line/6, folded/4 and diagonal/3. Defines claim/5 and allowed/5.

drawn(A) :- split(parts,1,A), plural(A), grid(3,3), code(A,_,8).

% A layer combines along rows or columns, or is constant along those or the diagonals.
habit(combine(union; intersection; symmetric_difference),(rows; columns)).
habit(steady(same),(rows; columns; diagonals; antidiagonals)).
together(D,C,E) :- lies(D,K,_,C), lies(D,K,_,E), C < E.
together(D,C,E) :- diagonal(D,K,C), diagonal(D,K,E), C < E.

% off(Argument,Habit,Where,Set): the members that break a habit, in the matrix or with the value X in the blank.
off(A,(combine(Op),D),matrix,X^Z) :- drawn(A), habit(combine(Op),D), line(A,D,1..2,(W,Z),_,(0,0,0)), folded(A,W,Op,X).
off(A,(combine(Op),D),F,X^Z) :- drawn(A), habit(combine(Op),D), line(A,D,3,(W,Z),F,(0,0,0)), folded(A,W,Op,X).
off(A,(steady(same),D),matrix,X^Y) :- drawn(A), together(D,C,E), value(A,C,X), value(A,E,Y).
off(A,(steady(same),D),F,X^F) :- drawn(A), blank(B), together(D,C,E), (B,G) = ((C,E); (E,C)), value(A,G,X), offer(A,F).
offer(A,F) :- drawn(A), option(_,C), value(A,C,F).

% Their lines are spelt out whether or not another operator holds.
spelt(A,D,2..3,0,nil,0,(0,0,0)) :- drawn(A), shape(D,_,_).

% Two habits hold if each member keeps one of them, and neither is kept by all.
lapses(A,H,M) :- drawn(A), habit(Op,D), H = (Op,D), M = #sum { B : code(A,_,B), off(A,H,matrix,X), X & B != 0 }.
layers(A,G,H,M,N) :- lapses(A,G,M), lapses(A,H,N), G < H, M != 0, N != 0, M & N = 0.
allowed(A,rows,layered(G,H),F,(0,0,0)) :- layers(A,G,H,M,N), offer(A,F), off(A,G,F,X), off(A,H,F,Y), (M?X) & (N?Y) = 0.
claim(A,rows,layered(G,H),3,70) :- layers(A,G,H,_,_).
