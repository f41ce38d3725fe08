% repetition: each cell is like the one two, or three, places before it.
% Reads prefix/2. Defines fits/3, claim/5 and guess/3.

#defined plural/1.

repeats(A,((nil,X),Y),2) :- prefix(A,((nil,X),Y)).
repeats(A,(((W,X),Y),X),2) :- prefix(A,(((W,X),Y),X)), repeats(A,((W,X),Y),2).
repeats(A,(((nil,X),Y),Z),3) :- prefix(A,(((nil,X),Y),Z)), shape(_,_,N), N > 4.
repeats(A,((((W,X),Y),Z),X),3) :- prefix(A,((((W,X),Y),Z),X)), repeats(A,(((W,X),Y),Z),3).

fits(A,W,repeat(P)) :- word(A,W), repeats(A,W,P).
claim(A,D,repeat(P),K*(N-P),C) :- holds(A,D,repeat(P)), shape(D,K,N), 1 < P < N, C = #min { 35; 5 : N > 3 }.

% The last of three cells may as well take a trait from the second as from the first.
fits(A,(((nil,X),Y),Y),repeat(1)) :- word(A,(((nil,X),Y),Y)), not plural(A).
claim(A,D,repeat(1),K,35) :- holds(A,D,repeat(1)), shape(D,K,_).

guess(A,D,X) :- open(A,D), shape(D,K,N), N > 3, place(D,K,_,C), value(A,C,X).
