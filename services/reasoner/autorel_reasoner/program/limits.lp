% A request may limit the operators, by the names that the reply gives them.
% Reads permits/1, and named/1, price/4 and kind/2 from the operators. Defines banned/1, and shows a misspelt name.

named(Name) :- permits(_), price(_Op,Name,_Spent,_Cost).
named(Name) :- permits(_), kind(_Kind,Name).
banned(Name) :- permits(_), named(Name), not permits(Name).

misspelt(Name) :- permits(Name), not named(Name).
#show misspelt(Name,Known) : misspelt(Name), named(Known).
