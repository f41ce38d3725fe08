% distribution: every line holds the values of the first, in some order. With distinct values, a Latin square.
% Reads spelt/7. Defines fits/3, claim/5 and guess/3.

first(A,D,J,X) :- shape(D,K,_), K > 1, place(D,1,J,C), value(A,C,X).

% The start of a word is matched to the cells Used, a bit mask, of the first line.
matched(A,D,nil,0) :- first(A,D,1,_).
matched(A,D,(W,X),Used?2**J) :- prefix(A,(W,X)), matched(A,D,W,Used), first(A,D,J,X), Used & 2**J = 0.
fits(A,W,distribution(D)) :- matched(A,D,W,2**(N+1)-2), shape(D,_,N).

% Each later line is foretold but for its order, which takes log2(N!) bits to give.
order_cost(2,10; 3,26; 4,46; 5,69; 6,95; 7,123; 8,153; 9,185; 10,218).

% Among numbers it also comes true as a by-product of sums, so it costs more there.
claim(A,D,distribution(D),(K-1)*N,(K-1)*C+20+E) :- holds(A,D,distribution(D)), shape(D,K,N), order_cost(N,C),
                                                  E = #sum { 25 : number(A) }.

guess(A,D,X) :- upto(A,D,K-1,distribution(D)), shape(D,K,_), first(A,D,_,X).
