% A puzzle's rules tend to run the same way, so those that cross the prevailing direction cost more.
% Reads worth/4. Defines rule/4.

along(D,T) :- straight(D), T = #sum { B,A,Op : worth(A,(W,Op,_Name),_Z,B), B >= decent, heading(W,D) }.
crosswise(W) :- heading(W,D), along(D,S), along(_E,T), T > S+decent.
rule(A,(W,Op,Name),Z,B) :- worth(A,(W,Op,Name),Z,B), not crosswise(W), B > 0.
rule(A,(W,Op,Name),Z,B-15) :- worth(A,(W,Op,Name),Z,B), crosswise(W), B > 15.
