% The operators on patches of ink, where specks may break a rule, and where the drawings may be in layers that nothing
% tells apart but the rule that each follows.
% Reads weight/3, fits/3, value/3 and the grid. Defines nearly/5.

inked(A) :- weight(A,1,_).
due(A,(line,D),K) :- inked(A), closes((line,D),K,_).
due(A,W,K) :- inked(A), merged(W,How), How != sum, closes(W,K,_).

% breaks(Argument,Habit,Where,Set): patches that break a habit, in the matrix or with that value in the blank.
gated(gate(G)) :- inked(_), price(gate(G),_,_,_).
gated(complement(symmetric_difference)).
leads(A,(W,Op),B,F,Z) :- inked(A), gated(Op), fits(at(A,W,K,B),Op,Z), closes(W,K,F), W = (line,_).
leads(A,(W,Op),B,F,Z) :- inked(A), fits(at(A,W,K,B),Op,Z), closes(W,K,F), W = (merged(How),_), Op = gate(How).
breaks(A,H,matrix,Z^V) :- leads(A,H,none,F,Z), value(A,F,V).
breaks(A,H,V,Z^V) :- leads(A,H,none,F,Z), blank(F), offered(A,V).
breaks(A,H,B,Z^V) :- leads(A,H,B,F,Z), B != none, value(A,F,V).

% The other habits compare two cells, or two links.
showing(A,C,matrix,V) :- inked(A), value(A,C,V).
showing(A,B,V,V) :- inked(A), blank(B), offered(A,V).
both(A,C,E,Z,X,Y) :- copies(_,C,E), showing(A,C,matrix,X), showing(A,E,Z,Y).
both(A,C,E,Z,X,Y) :- copies(_,C,E), blank(C), showing(A,C,Z,X), value(A,E,Y).
breaks(A,(W,copy),Z,X^Y) :- first_copy(W,_,_), copies(W,C,E), both(A,C,E,Z,X,Y).
breaks(A,((steady,D),step(growth,1)),Z,X&~Y) :- straight(D), link((steady,D),_,C,E), both(A,C,E,Z,X,Y).
breaks(A,((steady,D),step(growth,-1)),Z,Y&~X) :- straight(D), link((steady,D),_,C,E), both(A,C,E,Z,X,Y).
toggling((steady,D)) :- inked(_), straight(D), shape(D,_,2), D != partners.
toggling((parallel,D)) :- inked(_), across(D).
breaks(A,(W,step(toggle,0)),Z,X^Y^P^Q) :- toggling(W), analogy(W,_,F,H,C,E), value(A,F,P), value(A,H,Q),
                                          both(A,C,E,Z,X,Y).

% A tally: each patch is in as many cells of every line of three.
counted(A,D,L,Z,X?Y?V,X^Y^V) :- model(D,_), shape(D,_,3), place(D,L,1,C), place(D,L,2,E), place(D,L,3,F),
                                both(A,C,E,matrix,X,Y), showing(A,F,Z,V).
breaks(A,((line,D),tally(0,0,0)),Z,(U^V)?(P^Q)) :- model(D,M), counted(A,D,M,matrix,U,P), counted(A,D,_,Z,V,Q).

% lapses(Argument,Habit,Where,Set): all of them together. Only habits that most of the matrix's ink keeps are followed
% up.
lapses(A,H,matrix,M) :- breaks(A,H,_,_), M = #sum { B : breaks(A,H,matrix,X), weight(A,B,_), X&B != 0 }.
total(A,T) :- inked(A), T = #sum { I,B : weight(A,B,I) }.
share(A,H,M,100*S/T) :- lapses(A,H,matrix,M), total(A,T), S = #sum { I,B : weight(A,B,I), M&B != 0 }.
habit(A,H,M) :- share(A,H,M,P), P < 80, breaks(A,H,Z,_), Z != matrix.
faults(A,H,Z,M) :- habit(A,H,_), offered(A,Z), M = #sum { B : breaks(A,H,Z,X), weight(A,B,_), X&B != 0 }.

% nearly(Argument,Habit,Percent,Value,Ink): so much of the matrix breaks it, and so much more would that value.
#const specks = 20.
alone(A,H,M,P) :- habit(A,H,M), share(A,H,M,P), P <= specks.
nearly(A,H,P,Z,S) :- alone(A,H,M,P), faults(A,H,Z,X), S = #sum { I,B : weight(A,B,I), X&~M&B != 0 }.

% Two layers: each patch keeps one habit or the other.
layer(A,(W,Op),M) :- habit(A,(W,Op),M), not alone(A,(W,Op),M,_), Op != step(growth,1), Op != step(growth,-1),
                     foretells(W,N), N > 2.
layered(A,G,H,M,N,100*S/T) :- layer(A,G,M), layer(A,H,N), G < H, total(A,T), S = #sum { I,B : weight(A,B,I),
                              M&N&B != 0 },
                              200*S <= specks*T.
nearly(A,(W,layered(G,H)),P,Z,S) :- layered(A,G,H,M,N,P), G = (W,_), faults(A,G,Z,X), faults(A,H,Z,Y),
                                    S = #sum { I,B : weight(A,B,I), (M?X)&(N?Y)&~(M&N)&B != 0 }.
price(layered(G,H),layered,0,70) :- layered(_,G,H,_,_,_).

% Any number of layers: each patch keeps one of the plain habits.
plain_habit(A,(W,Op),M) :- layer(A,(W,Op),M), W = (constant,_).
plain_habit(A,(W,Op),M) :- layer(A,(W,Op),M), W = (line,rows),
                           Op = (gate(union;intersection;symmetric_difference;difference);tally(0,0,0)).
orphan(A,B) :- weight(A,B,_), M&B != 0 : plain_habit(A,_,M).
orphaned(A,100*S/T) :- plain_habit(A,_,_), total(A,T), S = #sum { I,B : weight(A,B,I), orphan(A,B) }.
adopted(A,Z,B) :- orphaned(A,P), P <= specks, plain_habit(A,H,M), faults(A,H,Z,X), weight(A,B,_), (M?X)&B = 0.
nearly(A,((line,rows),layers),P,Z,S) :- orphaned(A,P), P <= specks, offered(A,Z),
                                        S = #sum { I,B : weight(A,B,I), not orphan(A,B), not adopted(A,Z,B) }.
price(layers,layered,0,90).
