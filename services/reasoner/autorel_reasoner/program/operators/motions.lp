% The ways in which one value becomes another. A motion is (Kind,Amount). Sets have more, in images.lp and sets.lp.
% Reads change/3, moving/3 and used/2. Defines motion(Argument,From,To,Motion) for each change,
% moved(Argument,Motion,From,To) for each value that is moving, and fee/4.

motion(A,X,X,(same,0)) :- change(A,X,X).
moved(A,(same,0),X,X) :- moving(A,(same,0),X).

% Numbers go up or down by a step,
motion(A,X,Y,(plus,Y-X)) :- change(A,X,Y), X != Y, linear(A).
moved(A,(plus,S),X,X+S) :- moving(A,(plus,S),X).

% round a cycle,
motion(A,X,Y,(shift,(Y-X+N)\N)) :- change(A,X,Y), X != Y, cycle(A,N).
moved(A,(shift,S),X,(X+S)\N) :- moving(A,(shift,S),X), cycle(A,N).

% or by a factor. (P,Q) multiplies by P and divides by Q.
least(A,X,Y,(X+Y-|X-Y|)/2) :- change(A,X,Y), 0 < X, 0 < Y, 3*|X-Y| >= X+Y, linear(A), not measured(A).
motion(A,X,Y,(scale,(Y/G,X/G))) :- least(A,X,Y,G), (X+Y)\G = 0.
moved(A,(scale,(P,Q)),X,X/Q*P) :- moving(A,(scale,(P,Q)),X), X\Q = 0, 0 < X < 10**9/P.

kind(same,constant; plus,progression; scale,progression; shift,shift).

% fee(Argument,Motion,Name,Cost). Small steps are cheap, the more so where there are few values.
% Any other motion costs as much to name as a value.
cheap((same,0),0; (plus,(1;-1)),20; (plus,(2;-2)),30; (scale,(2,1;1,2)),40).
fee(A,(K,S),Name,C*(B+65-|B-35|)/100) :- used(A,(K,S)), cheap((K,S),C), kind(K,Name), surprise(A,B).
fee(A,(K,S),Name,15+B) :- used(A,(K,S)), not cheap((K,S),_), kind(K,Name), surprise(A,B).
