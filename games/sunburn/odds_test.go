package sunburn

import (
	"math"
	"strings"
	"testing"

	"github.com/contender/contender/games/sunburn/internal/odds"
)

func TestExpectMatchesReference(t *testing.T) {
	for _, p := range referenceOdds(t) {
		if got, ok := p.game.Expect(p.a, p.b); !ok || !(gap(got, p.odds) < 1e-9) {
			t.Errorf("%v against %v: got %v, %v; want %v", p.a, p.b, got, ok, p.odds)
		}
	}
}

func TestExpectMatchesItsTwinUnderOddRules(t *testing.T) {
	for _, p := range oddPairings(t, 1500) {
		want := p.game.plainOdds(p.a, p.b)
		if got, ok := p.game.Expect(p.a, p.b); !ok || !(gap(got, want) <= odds.Tolerance) {
			t.Fatalf("%v against %v under %+v: got %v, %v; want %v", p.a, p.b, p.game.rules, got, ok, want)
		}
	}
}

// A lone laser must hit a hull of n systems n times, so its odds are a binomial tail.
func TestExpectUnderLargeRules(t *testing.T) {
	for _, c := range []struct {
		shieldFactor, turns int
		chance              float64
	}{
		{1, 1_000_000, 1e-6},
		{1, 1_000_000, 0.01},
		{16, 100, 0.35},
		{500, 3000, 0.35},
		{1000, 100, 1},
		{3, 1_000_000, 0},
	} {
		rules := BookRules()
		rules.Slots, rules.ShieldFactor, rules.TurnLimit, rules.LaserBase = 2, c.shieldFactor, c.turns, c.chance
		g := mustOpen(t, rules)
		want := 1 - binomialBelow(2*c.shieldFactor, c.turns, c.chance)
		got, ok := g.Expect(mustParse(t, g, "LD20"), mustParse(t, g, "SS20"))
		if !ok || !(math.Abs(got.Wins-want) < 1e-9) || got.Losses != 0 {
			t.Errorf("%+v: got %v, %v; want a chance of %v to win", c, got, ok, want)
		}
	}
}

// binomialBelow returns the chance of fewer than k hits in n shots.
func binomialBelow(k, n int, p float64) (sum float64) {
	if p == 0 || k > n {
		return 1
	}
	logChance := float64(n) * math.Log1p(-p)
	for hits := range k {
		sum += math.Exp(logChance)
		logChance += math.Log(float64(n-hits) / float64(hits+1) * p / (1 - p))
	}
	return sum
}

func TestExpectDeclinesWhatIsTooLarge(t *testing.T) {
	rules := DefaultRules()
	rules.Slots, rules.ShieldFactor, rules.TurnLimit, rules.RangeDeviation = 200, 1000, 1_000_000, 1000
	g := mustOpen(t, rules)
	ship := mustParse(t, g, strings.Repeat("GLMDS", 40)+"9")
	if got, ok := g.Expect(ship, ship); ok {
		t.Errorf("got %v for a chain of 10¹³ states", got)
	}
}

func TestExpectIsFairToTheLastBit(t *testing.T) {
	g := mustOpen(t, DefaultRules())
	ships := randomShips(g, 8)
	for _, a := range ships {
		for _, b := range ships {
			there, _ := g.Expect(a, b)
			if back, _ := g.Expect(b, a); there != back.Flip() {
				t.Errorf("%v against %v: %v from one seat, %v from the other", a, b, there, back.Flip())
			}
		}
	}
}
