package blotto

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/internal/limit"
)

// Callers discover these, so nothing else would notice if one went missing.
func TestContract(t *testing.T) {
	for _, size := range sizes() {
		t.Run(size.name, func(t *testing.T) {
			g, rng := open(t, size.rules), games.Seed(2).Rand()
			gametest.Test(t, g, variedField(t, g, 10, &rng)...)
		})
	}
}

func TestPlay(t *testing.T) {
	g := open(t, RiddlerRules())
	const tens = "10,10,10,10,10,10,10,10,10,10"
	for _, c := range []struct {
		a, b string
		want games.Outcome
	}{
		{"0,0,0,0,0,0,0,0,0,100", tens, games.Decide(10, 45)},
		{tens, tens, games.Decide(0, 0)},
		{"11,11,8,10,10,10,10,10,10,10", tens, games.Decide(3, 3)},
		{"0.1,0.09,1,0.10,0,0,0,0,0,5.00000000000000000001", "0.09,0.1,0.999,0.1,0,0,0,0,0,5", games.Decide(14, 2)},
	} {
		if got := g.Play(parse(t, g, c.a), parse(t, g, c.b), 0); got != c.want {
			t.Errorf("%s against %s: got %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestNewRefusesBadRules(t *testing.T) {
	for want, rules := range map[string]Rules{
		"soldiers must be from 0 to 1000000000, not -1": {Soldiers: -1, Values: upTo(2)},
		"not 1000000001": {Soldiers: limit.Soldiers + 1, Values: upTo(2)},
		"number of towns in values must be from 1":    {Soldiers: 5},
		"to 1000, not 1001":                           {Values: upTo(limit.Towns + 1)},
		"town 2 must be worth from 0":                 {Values: []int{1, -1}},
		"at least one town must be worth more than 0": {Values: []int{0, 0}},
	} {
		if _, err := New(rules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestResize(t *testing.T) {
	setting := open(t, DefaultRules()).Resize(13)
	resized, err := Kind().Open(games.RuleChoice{Set: "riddler", Settings: []games.Setting{setting}})
	if err != nil {
		t.Fatal(err)
	}
	if rules := resized.(*game).rules; !slices.Equal(rules.Values, upTo(13)) || !rules.Fractions {
		t.Errorf("got %+v", rules)
	}
}

func TestTrace(t *testing.T) {
	g := open(t, threeTowns(RiddlerRules()))
	section := g.Trace(parse(t, g, "50.5,20,29"), parse(t, g, "50,20,30"), 0)[0]
	want := [][]string{{"1", "1", "50.5", "50", "A"}, {"2", "2", "20", "20", "nobody"}, {"3", "3", "29", "30", "B"}}
	if !slices.EqualFunc(section.Rows, want, slices.Equal) || section.Notes[0] != "B wins by 3 to 1." {
		t.Errorf("got %v", section)
	}
}

func TestExampleFieldsAreValid(t *testing.T) {
	for name, want := range map[string]int{"blotto.csv": 30, "blotto-round-1.csv": 150, "blotto-round-2.csv": 150, "blotto-round-3.csv": 150} {
		if got := len(readField(t, open(t, DefaultRules()), filepath.Join("../../docs/examples", name))); got != want {
			t.Errorf("%s has %d valid entries, want %d", name, got, want)
		}
	}
}
