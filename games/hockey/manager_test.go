package hockey

import (
	"math"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/teams"
)

func TestCounter(t *testing.T) {
	for opponent, want := range map[string]string{
		sevenFour:                       "10 7 7 7 7 7 5 5 5 5 5 5 5 5 5",
		"9 9 9 9 9 9 9 9 9 4 1 1 1 1 1": "7 7 7 7 7 7 7 7 7 7 4 4 4 4 4",
		// The 9 would be 12, and its spare point goes to the 7 before it.
		"9 9 9 9 9 9 9 9 9 9 0 0 0 0 0": "11 8 7 7 7 7 7 7 7 7 3 3 3 3 3",
		// Two 2s would be 0, and each takes a point from the nearest with one to spare.
		"11 11 11 11 11 11 11 2 2 2 2 2 1 1 1": "9 9 9 9 9 9 8 5 5 4 4 4 4 1 1",
	} {
		rules := DefaultRules()
		if opponent[len(opponent)-1] == '0' {
			rules.MinSkill = 0
		}
		g := mustOpen(rules)
		last, err := g.parseTeam(opponent)
		if got := g.teams.Counter(last); err != nil || coach.Spell(got[:], " ") != want {
			t.Errorf("the counter to %s is %v, %v; want %s", opponent, got, err, want)
		}
	}
	all, _, _ := standard.Genomes()
	for e := range all {
		if got := standard.teams.Counter(e.team); teams.Total(got[:]) != 90 || got[0] > 11 || got[teamSize-1] < 1 {
			t.Fatalf("the counter to %v is illegal: %v", e, got)
		}
	}
}

func TestReplierNearsTheBestReply(t *testing.T) {
	fixed, best := entry(t, tenFiveThree), 0.0
	all, _, _ := standard.Genomes()
	for e := range all {
		best = max(best, games.ByNetPoints.Edge(standard.Play(e, fixed, 0)))
	}
	got := games.ByNetPoints.Edge(standard.PlaySeries(entry(t, "best-reply"), fixed, 1, 100)) / 100
	if got < 0.9*best {
		t.Errorf("it nets %v goals per pair, and the best reply %v", got, best)
	}
}

func TestMixPlaysItsTeamsByWeight(t *testing.T) {
	teams, opponent := []Entry{entry(t, nineNines), entry(t, tenFiveThree)}, entry(t, nineEightOne)
	mixed, ok := standard.Mix(teams, []float64{3, 1})
	if want := "mix 0.75: " + nineNines + " + 0.25: " + tenFiveThree; !ok || mixed.String() != want {
		t.Fatalf("the mix is %v, want %s", mixed, want)
	}
	edge := func(e Entry) float64 { return games.ByNetPoints.Edge(standard.Play(e, opponent, 0)) }
	got := games.ByNetPoints.Edge(standard.PlaySeries(mixed, opponent, 1, 10_000)) / 10_000
	if want := 0.75*edge(teams[0]) + 0.25*edge(teams[1]); math.Abs(got-want) > 0.02*math.Abs(edge(teams[0])-edge(teams[1])) {
		t.Errorf("it nets %v goals per pair, want about %v", got, want)
	}
	if _, ok := standard.Mix([]Entry{mixed}, []float64{1}); ok {
		t.Error("a manager was mixed")
	}
	if _, ok := standard.Mix(teams, []float64{0, 0}); ok {
		t.Error("a mix has no weight")
	}
}

func TestSeededResultIsFrozen(t *testing.T) {
	rng := games.Seed(1).Rand()
	a, _ := standard.Cross(standard.Random(&rng), standard.Random(&rng), &rng)
	a = standard.Mutate(a, &rng)
	got := standard.PlaySeries(a, entry(t, "counter"), 1, 10)
	got.Add(standard.PlaySeries(entry(t, "best-reply"), entry(t, "counter"), 1, 10))
	if want := (games.Outcome{Wins: 4, Ties: 0.5, Losses: 15.5, Points: [2]float64{155.75, 208.75}}); a.String() != "10,10,10,9,7,6,6,6,4,4,4,4,4,4,2" || got != want {
		t.Errorf("got %v and %#v", a, got)
	}
}
