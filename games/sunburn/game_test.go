package sunburn
import ("testing";"github.com/contender/contender/games/gametest")
func TestConformance(t *testing.T) { gametest.Test(t, mustOpen(t, DefaultRules())) }
