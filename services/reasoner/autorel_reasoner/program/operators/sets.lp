% The last set of three is made of the other two. Reads pair/4, ends/2 and opening/6. Defines fits/3.

fits(L,gate(union),X?Y) :- plural(A), pair(L,A,X,Y).
fits(L,gate(intersection),X&Y) :- plural(A), pair(L,A,X,Y).
fits(L,gate(symmetric_difference),X^Y) :- plural(A), pair(L,A,X,Y).
fits(L,gate(difference),X&~Y) :- plural(A), pair(L,A,X,Y).
fits(L,gate(remainder),Y&~X) :- plural(A), pair(L,A,X,Y).
price(gate(union),union,0,15; gate(intersection),intersection,0,20; gate(difference),difference,0,20;
      gate(symmetric_difference),symmetric_difference,0,22; gate(remainder),difference,0,35).

% Complements are taken among the members that the matrix shows. With the copies, that makes all sixteen gates.
fits(at(A,W,K,B),complement(G),U&~Z) :- universe(A,U), fits(at(A,W,K,B),gate(G),Z).
fits(L,complement(first),U&~X) :- universe(A,U), pair(L,A,X,_).
fits(L,complement(second),U&~Y) :- universe(A,U), pair(L,A,_,Y).
price(complement(union),complement_of_union,0,45; complement(intersection),complement_of_intersection,0,45;
      complement(symmetric_difference),complement_of_symmetric_difference,0,45;
      complement(difference;remainder),complement_of_difference,0,55; complement(first;second),complement,0,45).

% The first or the middle cell is the union of the other two. That leaves the last cell partly open.
fits(L,split(first),Z) :- plural(A), pair(L,A,X,Y), Y&~X = 0, ends(L,Z), X = Y?Z.
fits(L,split(second),Z) :- plural(A), pair(L,A,X,Y), X&~Y = 0, ends(L,Z), Y = X?Z.
price(split(first),union,1,10; split(second),union,1,30).

% Each member is in as many cells of every line. The union and the parity of three, with their intersection, fix that.
tally(A,(line,D),X?Y?Z,X^Y^Z,X&Y&Z) :- opening(A,(line,D),1,X,Y,Z), plural(A), varied(A),
                                       X^Y^Z = T^U^V : opening(A,(line,D),2,T,U,V).
fits(at(A,W,K,B),tally(U,P,I),P^X^Y) :- tally(A,W,U,P,I), pair(at(A,W,K,B),A,X,Y), X?Y?(P^X^Y) = U, X&Y&(P^X^Y) = I.
price(tally(U,P,I),distribution,1,10) :- tally(_,_,U,P,I).

% Round a cycle, the result may be shifted, or one operand before they are put together.
plain(union;intersection;symmetric_difference).
fits(at(A,W,K,B),then(G,S),V) :- cycle(A,N), plain(G), fits(at(A,W,K,B),gate(G),Z), ends(at(A,W,K,B),V), Z != V,
                                 roll(N,S,Low,High), V = Z\Low*High + Z/Low.
fits(L,after(first,S),Z) :- cycle(A,N), plural(A), pair(L,A,X,Y), ends(L,Z), roll(N,S,Low,High), S > 0,
                            Z = Y?(X\Low*High + X/Low).
fits(L,after(second,S),Z) :- cycle(A,N), plural(A), pair(L,A,X,Y), ends(L,Z), roll(N,S,Low,High), S > 0,
                             Z = X?(Y\Low*High + Y/Low).
price(then(G,S),composition,0,55) :- holds(_,_,then(G,S)).
price(after(G,S),composition,0,60) :- holds(_,_,after(G,S)).

merges(G,(gate(G);complement(G))) :- plain(G).
merges(union,(gate(difference);split(first))).
slides(gate(symmetric_difference)).
