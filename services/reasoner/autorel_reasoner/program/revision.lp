% A line may be read with one doubtful value exchanged, at a cost. A revision is (Cost,Cell,Value).
% Reads maybe/4 and maybe/2. Defines reading/4, more of spelt/7 and filling/3, revises/3 and revised/4.

doubt(A,C,V,W,P) :- maybe(O,T,W,P), argument(A,G,T), belongs(O,G), has(O,T,V), object(O,C).
reading(A,C,W,P) :- doubt(A,C,_,W,P), number(A), not value(A,C,W).
reading(A,C,(X^B)?E,P) :- doubt(A,C,V,W,P), value(A,C,X), code(A,V,B), code(A,W,E).
reading(A,C,X+(-1;1),P) :- maybe(A,P), known(C), value(A,C,X), X > 0.

spelt(A,D,K,I+1,(W,X),F,(P,C,X)) :- spelt(A,D,K,I,W,F,(0,0,0)), place(D,K,I+1,C), reading(A,C,X,P).
filling(A,D,X) :- open(A,D), option(_,C), reading(A,C,X,_).
keeps(O,A,R,B-P-Q) :- allows(A,R,X,P), reading(A,C,X,Q), option(O,C), rule(A,R,B).

% A full line that a rule fits only when revised is charged its cheapest revision.
repair(A,(D,Op),K,R) :- holds(A,D,Op), reading(A,_,_,_), line(A,D,K,W,_,R), fits(A,W,Op), not shape(D,K,_).
revises(A,U,(P,C,X)) :- repair(A,U,K,(P,C,X)), P > 0, (P,C,X) = #min { R : repair(A,U,K,R) }.

% Along diagonals, each cell that strays may be revised to a value that all the cells of its diagonal could have.
could(A,D,C,X,0) :- strays(A,D), reading(A,_,_,_), known(C), value(A,C,X).
could(A,D,C,X,P) :- strays(A,D), known(C), reading(A,C,X,_), P = #min { Q : reading(A,C,X,Q) }.
agrees(A,D,K,X,T) :- could(A,D,H,X,_), diagonal(D,K,H), head(D,H,H), could(A,D,C,X,_) : diagonal(D,K,C), known(C);
                     T = #sum { P,C : diagonal(D,K,C), could(A,D,C,X,P) }.
settled(A,D,K,X) :- agrees(A,D,K,X,T), (T,X) = #min { (U,Y) : agrees(A,D,K,Y,U) }.
mended(A,D) :- settled(A,D,0,_), settled(A,D,K,_) : diagonal(D,K,_).
allowed(A,D,steady(same),X,(0,0,0)) :- mended(A,D), blank(B), diagonal(D,K,B), settled(A,D,K,X).
revises(A,(D,steady(same)),(P,C,X)) :- mended(A,D), settled(A,D,K,X), diagonal(D,K,C), could(A,D,C,X,P), P > 0.

% revised(Argument,Cell,Read,Taken): the revisions on which a cited rule rests, in the matrix or in the leader.
revised(A,C,X,Y) :- cited(A,U,_), revises(A,U,(_,C,Y)), value(A,C,X).
revised(A,C,X,Y) :- cited(A,(D,Op),_), leader(O), option(O,E), value(A,E,F),
                    (_,C,Y) = #min { R : allowed(A,D,Op,F,R) }, value(A,C,X).
revised(A,C,X,Y) :- cited(A,U,_), leader(O), option(O,C), value(A,C,X), not allows(A,U,X,_),
                    (_,Y) = #min { (P,Z) : reading(A,C,Z,P), allows(A,U,Z,_) }.
#show revised/4.
