package games

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestStreamsAreFrozen(t *testing.T) {
	rng := Seed(0).Rand()
	// The first is SplitMix64's published output for the seed 0.
	got := [...]uint64{rng.Uint64(), uint64(rng.IntN(1000)), uint64(Seed(1).Key(2)), uint64(Seed(1).For("breeding"))}
	if want := [...]uint64{0xe220a8397b1dcdaf, 0x1af, 0xb29374236992c606, 0xf249bfea858f630}; got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}

func TestKeyedStreamsAreDistinctAndEven(t *testing.T) {
	const side = 200
	seen := map[Seed]bool{}
	sum := 0.0
	for i := range side {
		for j := range side {
			seed := Seed(i % 2).Key(i / 2).Key(j)
			seen[seed] = true
			rng := seed.Rand()
			sum += rng.Float64()
		}
	}
	if mean := sum / (side * side); len(seen) != side*side || math.Abs(mean-0.5) > 0.006 {
		t.Errorf("%d distinct streams, whose first draws average %v", len(seen), mean)
	}
}

func TestRankings(t *testing.T) {
	total := Decide(5, 2).Times(3)
	total.Add(Decide(1, 1))
	total.Add(Decide(4, 0).Flip())
	for ranking, want := range map[Ranking][2]float64{ByWinsAndTies: {3.5, 2}, ByWins: {3, 2}, ByNetPoints: {5, 5}, ByPoints: {16, 5}} {
		if got := [2]float64{ranking.Score(total), ranking.Edge(total)}; got != want {
			t.Errorf("by %v, the score and edge are %v, want %v", ranking, got, want)
		}
	}
}

type testRules struct {
	Size   int     `rule:"size" help:"a count"`
	Slope  float64 `rule:"gun_slope"`
	Loose  bool    `rule:"loose"`
	Values []int   `rule:"values"`
	Coach  string  `rule:"coach"`
}

var testSets = []RuleSet[testRules]{
	{"plain", testRules{Size: 3, Values: []int{1, 2}}},
	{"loose", testRules{Size: 4, Loose: true, Values: []int{1, 2}}},
}

// choose returns the rules that a choice gives.
func choose(choice RuleChoice) (rules testRules, err error) {
	_, err = Define("toy", "", testSets, func(r testRules) (Breeder[int], error) {
		if rules = r; r.Size < 1 {
			return nil, errors.New("size must be positive")
		}
		return nil, nil
	}).Open(choice)
	return rules, err
}

func TestSettingsChangeTheRules(t *testing.T) {
	got, err := choose(RuleChoice{Set: "loose", Settings: []Setting{{"values", "[7, 8 9]"}, {"Gun-Slope", "-1/4"}, {"coach", "x"}, {"coach", "fast"}}})
	want := testRules{4, -0.25, true, []int{7, 8, 9}, "fast"}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, %v; want %v", got, err, want)
	}
	if got, want := DescribeRules(testSets, got).String(), "loose, gun_slope=-0.25, values=7,8,9, coach=fast"; got != want {
		t.Errorf("described as %q, want %q", got, want)
	}
	if testSets[1].Rules.Values[0] != 1 {
		t.Error("a setting changed the rule set itself")
	}
}

func TestBadChoicesAreExplained(t *testing.T) {
	for want, choice := range map[string]RuleChoice{
		`did you mean "loose"?`:            {Set: "lose"},
		`did you mean "size"?`:             {Settings: []Setting{{"sise", "1"}}},
		`size: "1.5" is not a whole`:       {Settings: []Setting{{"size", "1.5"}}},
		`is too large`:                     {Settings: []Setting{{"size", "99999999999999999999"}}},
		`"1/0" is not a number`:            {Settings: []Setting{{"gun_slope", "1/0"}}},
		`"NaN" is not a number`:            {Settings: []Setting{{"gun_slope", "NaN"}}},
		`neither true nor false`:           {Settings: []Setting{{"loose", "perhaps"}}},
		`values: "x" is not a whole`:       {Settings: []Setting{{"values", "1,x"}}},
		`toy rules: size must be positive`: {Settings: []Setting{{"size", "0"}}},
	} {
		if _, err := choose(choice); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", choice, err, want)
		}
	}
}

func FuzzSetting(f *testing.F) {
	f.Add("values", "1,2, 3")
	f.Add("gun_slope", "1/38")
	f.Add("size", "7")
	f.Fuzz(func(t *testing.T, key, value string) {
		rules, err := choose(RuleChoice{Settings: []Setting{{key, value}}})
		if err != nil {
			return
		}
		if again, err := choose(DescribeRules(testSets, rules)); err != nil || !reflect.DeepEqual(again, rules) {
			t.Errorf("%v is described as %v, which gives %v, %v", rules, DescribeRules(testSets, rules), again, err)
		}
	})
}
