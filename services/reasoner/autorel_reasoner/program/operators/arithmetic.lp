% The last number of three is made of the other two. Reads pair/4, ends/2 and opening/6. Defines fits/3.

fits(L,sum,X+Y) :- pair(L,A,X,Y), number(A).
fits(L,difference,X-Y) :- pair(L,A,X,Y), number(A).
fits(L,remainder,Y-X) :- pair(L,A,X,Y), linear(A).
fits(L,distance,|X-Y|) :- pair(L,A,X,Y), exactly(A).
price(sum,sum,0,10; difference,difference,0,15; remainder,sum,0,30; distance,difference,0,30).

one(A,U) :- unit(A,U).
one(A,1) :- exactly(A), not unit(A,_).
fits(L,multiplied,X*Y/U) :- pair(L,A,X,Y), one(A,U), |X| < 200*largest/(|Y|+1), X*Y\U = 0.
divisible(L,X,Y) :- pair(L,A,X,Y), one(A,1), Y != 0.
fits(L,divided,X/Y) :- divisible(L,X,Y), X\Y = 0.
price(multiplied,product,0,25; divided,quotient,0,30).

% The same but for a constant, which the first window gives and the second confirms: a measured scale has no natural
% zero.
factors(sum,1,1; difference,1,-1; total,-1,-1; quickening,-1,2).
offset(A,W,F,Z-P*X-Q*Y) :- opening(A,W,1,X,Y,Z), tolerance(A,S), factors(F,P,Q), |Z-P*X-Q*Y| > S,
                           |Z-P*X-Q*Y - (V-P*T-Q*U)| <= S : opening(A,W,2,T,U,V), linear(A).
fits(at(A,W,K,B),offset(F,S),P*X+Q*Y+S) :- offset(A,W,F,S), pair(at(A,W,K,B),A,X,Y), factors(F,P,Q).
price(offset(F,S),F,1,15) :- offset(_,_,F,S), F != quickening.
price(offset(quickening,S),progression,1,15) :- offset(_,_,quickening,S).

% bounce: equal steps that turn back at the ends of the range that the cells and the options show.
shown(A,V) :- sliding(_), linear(A), value(A,_,V), offered(A,_).
shown(A,V) :- sliding(_), linear(A), offered(A,V).
fits(L,bounce,2*Y-X) :- pair(L,A,X,Y), shown(A,V), X < Y < V.
fits(L,bounce,2*Y-X) :- pair(L,A,X,Y), shown(A,V), X > Y > V.
fits(L,bounce,X) :- pair(L,A,X,Y), shown(A,Y), X < Y, V <= Y : shown(A,V).
fits(L,bounce,X) :- pair(L,A,X,Y), shown(A,Y), X > Y, V >= Y : shown(A,V).
price(bounce,progression,0,30).

slides(sum; multiplied; bounce).
slides(offset(quickening,S)) :- sliding(W), offset(_,W,quickening,S).
merges(sum,(sum;difference)).
