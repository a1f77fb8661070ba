package tournament

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/toy"
)

func numbered[E any](entries []E) *roster.Roster[E] {
	field := &roster.Roster[E]{}
	for i, entry := range entries {
		field.Entrants = append(field.Entrants, roster.Entrant[E]{Name: strconv.Itoa(i), Entry: entry, Line: i + 1})
	}
	return field
}

func TestTiebreaksGoInOrder(t *testing.T) {
	// 0 and 1 score 2.5, and 0 beat 1. The next two score 2, and tied.
	points := [][]float64{{0, 2, 1, 3, 1}, {1, 0, 9, 1, 9}, {1, 1, 0, 5, 2}, {1, 1, 5, 0, 2}, {4, 1, 1, 1, 0}}
	game := toy.Game{Size: 5, Facts: games.Info{Certain: true, Points: "goals"}, Match: func(a, b int, _ games.Seed) games.Outcome {
		return games.Decide(points[a][b], points[b][a])
	}}
	for by, want := range map[string]string{
		"":                         "1=0 1=1 3=2 3=3 5=4",
		"head-to-head":             "1=0 2=1 3=2 3=3 5=4",
		"points":                   "1=1 2=0 3=2 3=3 5=4",
		"wins head-to-head points": "1=0 2=1 3=2 3=3 5=4",
		"head-to-head points net":  "1=0 2=1 3=3 4=2 5=4",
	} {
		var opts Options
		for word := range strings.FieldsSeq(by) {
			opts.Tiebreaks = append(opts.Tiebreaks, Tiebreak(word))
		}
		result, err := Run(t.Context(), game, numbered(game.All()), opts)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range result.Standings {
			got = append(got, fmt.Sprint(s.Place, "=", s.Name))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("by %q: got %v, want %s", by, got, want)
		}
	}
	for _, opts := range []Options{{Tiebreaks: []Tiebreak{ByPoints}}, {Tiebreaks: []Tiebreak{"luck"}}, {Tiebreaks: []Tiebreak{ByWins}, Schedule: League}} {
		if _, err := Run(t.Context(), toy.Higher(3), numbered([]int{0, 1}), opts); err == nil {
			t.Errorf("%+v was accepted", opts)
		}
	}
}

func TestPointsFromPartsAreThoseOfPlay(t *testing.T) {
	for _, settings := range [][]games.Setting{nil, {{Key: "ties", Value: "split"}}, {{Key: "soldiers", Value: "5000"}}, {{Key: "fractions", Value: "true"}}} {
		game, err := blotto.Kind().Open(games.RuleChoice{Settings: settings})
		if err != nil {
			t.Fatal(err)
		}
		rng := games.Seed(1).Rand()
		entries := []blotto.Entry{game.Random(&rng)}
		for i := range 40 {
			entries = append(entries, game.Mutate(entries[i/2], &rng))
		}
		result, err := Run(t.Context(), game, numbered(entries), Options{Repeats: 2})
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range result.Standings {
			var want games.Outcome
			for _, other := range slices.Delete(slices.Clone(entries), s.entrant, s.entrant+1) {
				want.Add(game.Play(entries[s.entrant], other, 0).Times(2))
			}
			if *s.Points != want.Points {
				t.Fatalf("%v: %s has %v, not %v", settings, s.Entry, *s.Points, want.Points)
			}
		}
	}
}

func TestPairingsAreTheMeetingsThatCounted(t *testing.T) {
	game := toy.Dice(8)
	for _, opts := range []Options{{}, {Schedule: Basic}, {Schedule: Team}, {Schedule: Test, Subject: "3"}, {Schedule: League, Seasons: 1}} {
		opts.Seed, opts.MostPairings = 4, 100
		result, err := Run(t.Context(), game, numbered(game.All()), opts)
		if err != nil || len(result.Pairings.List) < 4 {
			t.Fatalf("%s: got %+v, %v", opts.Schedule, result, err)
		}
		for _, p := range result.Pairings.List {
			meeting, err := Replay(t.Context(), game, numbered(game.All()), opts, result.Standings[p.A].Name, result.Standings[p.B].Name, 0)
			if err != nil || meeting.Scores != p.Scores || p.Lead != p.Scores[0]-p.Scores[1] {
				t.Fatalf("%s: %+v is replayed as %+v, %v", opts.Schedule, p, meeting, err)
			}
		}
	}
}

func TestALargeFieldsPairingsAreCapped(t *testing.T) {
	p := choosePairings(100, 900)
	met := func(row int) (others []int) {
		for _, m := range p.List {
			if m.A == row || m.B == row {
				others = append(others, m.A+m.B-row)
			}
		}
		return others
	}
	if want := []int{0, 1, 2, 92, 93, 94, 95, 96, 97, 99}; len(p.List) > 900 || p.Omitted == "" || len(met(2)) != 99 || !slices.Equal(met(98), want) {
		t.Errorf("of %d pairings, row 98 has those with %v", len(p.List), met(98))
	}
}
