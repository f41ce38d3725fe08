% A set turns, is mirrored or shifts when each of its members does.
% Reads image/5, follows/3, change/3 and moving/3. Defines motion/4, moved/4, fits/3 and claim/6.

carries(A,(K,S),B,E) :- image(A,K,S,V,W), code(A,V,B), code(A,W,E).
moved(A,M,B,E) :- carries(A,M,B,E).
motion(A,X,Y,M) :- change(A,X,Y), carries(A,M,X,Y).

% A set of several members is moved only when asked, and if the motion takes them all somewhere.
reach(A,M,U) :- plural(A), carries(A,M,_,_), U = #sum { B : carries(A,M,B,_E) }.
moving(A,M,X) :- reach(A,M,U), change(A,X,_Y), X&~U = 0.
moved(A,M,X,Y) :- reach(A,M,U), moving(A,M,X), X&~U = 0, Y = #sum { E : carries(A,M,B,E), X&B != 0 }.
motion(A,X,Y,M) :- reach(A,M,_U), change(A,X,Y), moved(A,M,X,Y).

kind(turn,turn; mirror,mirror; (orbit;slide;swap),shift).
cheap((mirror,(0;180)),20).
cheap((turn,S),30) :- image(_A,turn,S,_V,_W).
cheap((K,S),38) :- image(_A,K,S,_V,_W), K != turn, (K,S) != (mirror,0), (K,S) != (mirror,180).

% ends: the last cell is the first one mirrored, whatever lies between.
fits(L,ends((mirror,S)),Z) :- image(A,mirror,S,_,_), pair(L,A,X,_Y), moved(A,(mirror,S),X,Z).
price(ends((mirror,S)),mirror,0,40) :- image(_A,mirror,S,_V,_W).

% then: operators compose. The first two cells are combined, and the result is moved.
combined(at(A,W,J,R),A,Op,(K,S),V) :- follows(A,K,S), fits(at(A,W,J,R),combine(Op),V).
moving(A,M,V) :- combined(_L,A,_Op,M,V).
fits(L,then(Op,M),Z) :- combined(L,A,Op,M,V), moved(A,M,V,Z).
named(composition).
price(then(Op,(K,S)),composition,0,C+E+25) :- follows(_A,K,S), price(combine(Op),_Name,0,C), cheap((K,S),E).
