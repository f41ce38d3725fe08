% The paper's set operators with their complements, and the difference of sets: the last cell is made of the others.
% Sets are combined only where some cell of the matrix holds other than one member.
% Reads pair/4. Defines fits/3, universe/2, claim/6, motion/4 and moved/4.

fits(L,combine(union),X?Y) :- plural(A), pair(L,A,X,Y).
fits(L,combine(intersection),X&Y) :- plural(A), pair(L,A,X,Y).
fits(L,combine(symmetric_difference),X^Y) :- plural(A), pair(L,A,X,Y).
fits(L,combine(difference),X&~Y) :- plural(A), pair(L,A,X,Y).
price(combine(union),union,0,15; combine(intersection),intersection,0,20; combine(difference),difference,0,20;
      combine(symmetric_difference),symmetric_difference,0,22).
merges(union,(combine(union;difference);complement(union))).
merges(How,(combine(How);complement(How))) :- merging(_W,_D,How).

% It foretells more where it holds across the lines too.
claim(A,W,combine(Op),Name,K+J-1,C) :- plural(A), holds(A,W,combine(Op)), holds(A,V,combine(Op)), V != W,
                                       not foreign(A,V,combine(Op)), shape(W,K,3), shape(V,J,3), K > 2,
                                       heading(W,D), not heading(V,D), price(combine(Op),Name,0,C).

% Complements are taken among the values that the matrix shows.
universe(A,U) :- plural(A), U = #sum { B : code(A,_V,B), value(A,C,X), known(C), X&B != 0 }.
fits(at(A,W,K,R),complement(Op),U^Z) :- universe(A,U), fits(at(A,W,K,R),combine(Op),Z), Op != difference.
price(complement(union),complement_of_union,0,45; complement(intersection),complement_of_intersection,0,45;
      complement(symmetric_difference),complement_of_symmetric_difference,0,45).

% split: the first or the middle cell is the union of the other two. That leaves the last cell partly open.
fits(L,split(1),Z) :- plural(A), pair(L,A,X,Y), Y&~X = 0, ends(L,Z), X = Y?Z.
fits(L,split(2),Z) :- plural(A), pair(L,A,X,Y), X&~Y = 0, ends(L,Z), Y = X?Z.
price(split(1),union,1,10; split(2),union,1,30).
merges(union,split(1)).

% grow: each cell has all of the one before, and more; or the reverse. That foretells little.
fits(L,grow(1),Z) :- plural(A), pair(L,A,X,Y), X&Y = X, X != Y, ends(L,Z), Y&Z = Y, Y != Z.
fits(L,grow(-1),Z) :- plural(A), pair(L,A,X,Y), X&Y = Y, X != Y, ends(L,Z), Y&Z = Z, Y != Z.
price(grow(1;-1),accumulation,1,30).

% As a motion, the same members come and go.
motion(A,X,Y,(toggle,X^Y)) :- plural(A), change(A,X,Y), X != Y.
moved(A,(toggle,S),X,X^S) :- plural(A), moving(A,(toggle,S),X).
kind(toggle,same_change).
cheap((toggle,B),20) :- plural(A), used(A,(toggle,B)), B&(B-1) = 0.
