% layered: the parts of a drawing fall into two layers that nothing tells apart but the rule that each follows.
% Reads drawn/1 and fits/3. Defines claim/6 and allowed/5.

% A layer combines along rows or columns, or is constant along those or the diagonals.
habit(combine(union;intersection;symmetric_difference),D) :- drawn(_), straight(D).
habit(constant,D) :- drawn(_), extent(D,_K,_N).

% off(Argument,Habit,Where,Set): the members that break a habit, in the matrix or with the value Z in the blank.
offer(A,Z) :- drawn(A), option(_O,C), value(A,C,Z).
leads(A,(combine(Op),D),F,V) :- drawn(A), habit(combine(Op),D), fits(at(A,D,K,(0,0,0)),combine(Op),V), closes(D,K,F).
leads(A,(constant,D),F,V) :- drawn(A), place(D,K,_I,C), place(D,K,_J,F), value(A,C,V), C < F.
leads(A,(constant,D),B,V) :- drawn(A), blank(B), place(D,K,_I,B), place(D,K,_J,C), value(A,C,V).
off(A,H,matrix,V^Z) :- leads(A,H,F,V), value(A,F,Z).
off(A,H,Z,V^Z) :- leads(A,H,B,V), blank(B), offer(A,Z).

% Two habits hold if each member keeps one of them, and neither is kept by all.
lapses(A,(Op,D),M) :- drawn(A), habit(Op,D), M = #sum { B : off(A,(Op,D),matrix,X), code(A,_V,B), X & B != 0 }.
layers(A,G,H,M,N) :- lapses(A,G,M), lapses(A,H,N), G < H, M != 0, N != 0, M & N = 0.
allowed(A,rows,layered(G,H),Z,(0,0,0)) :- layers(A,G,H,M,N), offer(A,Z), off(A,G,Z,X), off(A,H,Z,Y), (M?X) & (N?Y) = 0.
named(layered).
claim(A,rows,layered(G,H),layered,3,70) :- layers(A,G,H,_M,_N).
