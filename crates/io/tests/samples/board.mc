[M2] (torula)
#R B36/S23:F13,7
#G 12
#N Sample
#C A heptomino and a lone cell.
$$$$$....*.**$....***$.....*$
$......*$
4 1 0 0 2
