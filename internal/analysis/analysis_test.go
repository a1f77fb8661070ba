package analysis

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/toy"
)

func fieldOf(entries ...int) Field[int] {
	var field Field[int]
	for i, entry := range entries {
		field.Entrants = append(field.Entrants, roster.Entrant[int]{Name: strconv.Itoa(i), Entry: entry})
	}
	return field
}

func analyse(t *testing.T, game games.Game[int], opts Options, fields ...Field[int]) *Result {
	t.Helper()
	result, err := Analyse(t.Context(), games.CapabilitiesOf(game), fields, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// measured is a toy whose entries lie along a line, and have their number and its tenth as traits.
type measured struct{ toy.Game }

func (measured) Distance(a, b int) float64       { return math.Abs(float64(a - b)) }
func (measured) Traits() []games.Trait           { return []games.Trait{{Name: "number"}, {Name: "tenth"}} }
func (measured) Profile(n int, values []float64) { values[0], values[1] = float64(n), float64(n)/10 }

func TestCopiesAreOneEntry(t *testing.T) {
	r := analyse(t, toy.Circle(3), Options{}, fieldOf(0, 1, 0, 2, 0))
	for i, e := range r.Entries {
		if e.Entry != strconv.Itoa(i) || e.Copies != []int{3, 1, 1}[i] || *e.Fitness != []float64{0.5, 0.75, 0.25}[i] ||
			math.Abs(*e.Nash-1.0/3) > 1e-12 || math.Abs(e.LongRun-1.0/3) > 1e-12 || math.Abs(e.Replicator-1.0/3) > 0.002 {
			t.Errorf("entry %d is %+v", i, e)
		}
	}
	if len(r.Circles) != 1 || *r.Ladder != 0 || *r.Circular != 1 || !reflect.DeepEqual(r.Rounds[0].Commonest, []Common{{"0", 3}}) {
		t.Errorf("got %+v", r)
	}
	// With no measure of its own, a game's entries are alike if they do alike.
	if types := r.Rounds[0].Types; len(types) != 3 || types[0].Share != 0.6 || r.Types[types[0].Beats[0]-1] != "2" {
		t.Errorf("the types are %v: %+v", r.Types, types)
	}
}

func TestPlantedTypesAreFollowedFromRoundToRound(t *testing.T) {
	r := analyse(t, measured{toy.Higher(100)}, Options{}, fieldOf(9, 10, 10, 11, 49, 50, 51, 90), fieldOf(50, 89, 90, 91))
	if !slices.Equal(r.Types, []string{"90", "50", "10"}) {
		t.Fatalf("the types are %v", r.Types)
	}
	want := []Type{{1, 3, 0.75, []float64{0.5, 1}, 2.0 / 3, []int{2}}, {2, 1, 0.25, []float64{0, 0.5}, 0, []int{}}}
	if got := r.Rounds[1].Types; !reflect.DeepEqual(got, want) || r.Rounds[0].Types[2].Share != 0.5 {
		t.Errorf("got %+v", r.Rounds)
	}
	number, tenth := r.Rounds[0].Traits[0], r.Rounds[1].Traits[1]
	if h := number.Histogram; number.Mean != 35 || number.Quartiles != [3]float64{10, 11, 50} || h.From != 9 || len(h.Counts) != 83 || h.Counts[1] != 2 {
		t.Errorf("got %+v", number)
	}
	if h := tenth.Histogram; h.Edge(0) != 0.8 || h.Edge(41) != 9 || !slices.Equal(h.Counts[40:], []int{1, 2}) {
		t.Errorf("got %+v", tenth)
	}
}

func TestALargeFieldMeetsByRepresentatives(t *testing.T) {
	game := measured{toy.Higher(200)}
	r := analyse(t, game, Options{MostEntries: 20}, fieldOf(game.All()...))
	if r.Representatives != 20 || len(r.Payoff) != 20 || len(r.Entries) != 200 {
		t.Fatalf("%d of %d entries met", r.Representatives, len(r.Entries))
	}
	for i, e := range r.Entries {
		stand, err := strconv.Atoi(e.RepresentedBy)
		if met := slices.Contains(r.Met, i); met != (err != nil) || !met && (max(stand-i, i-stand) > 5 || e.LongRun != 0) {
			t.Errorf("entry %d is %+v", i, e)
		}
	}
	if best := r.Entries[r.Met[19]]; *best.Nash != 1 || best.Replicator < 0.99 {
		t.Errorf("the highest that met is %+v", best)
	}
}

func TestCopiesDoNotUseUpTheSample(t *testing.T) {
	weights := append(slices.Repeat([]float64{1}, 100), 5000, 30)
	if chosen, step := spaced(weights, 22); len(chosen) != 22 || step != 5 || chosen[0] != 2 || chosen[20] != 100 {
		t.Errorf("got %v, in steps of %v", chosen, step)
	}
}

func TestOnlyAConstantSumHasAnEquilibrium(t *testing.T) {
	byPoints := func(points [2][2]float64) toy.Game {
		return toy.Game{Size: 2, Facts: games.Info{Certain: true, Ranking: games.ByPoints}, Match: func(a, b int, _ games.Seed) games.Outcome {
			return games.Decide(points[a][b], points[b][a])
		}}
	}
	if e := analyse(t, byPoints([2][2]float64{{3, 0}, {5, 1}}), Options{}, fieldOf(0, 1)).Entries[1]; e.Nash != nil || e.Replicator < 0.99 || e.LongRun < 0.99 {
		t.Errorf("in the prisoner's dilemma the defector is %+v", e)
	}
	if e := analyse(t, byPoints([2][2]float64{{3, 1}, {5, 3}}), Options{}, fieldOf(0, 1)).Entries[1]; e.Nash == nil || *e.Nash != 1 {
		t.Errorf("with a constant sum the winner is %+v", e)
	}
}

func TestOneSeedGivesOneAnalysis(t *testing.T) {
	game := toy.Dice(12)
	game.Facts.MatchCost = 1e5
	with := func(workers int) *Result {
		return analyse(t, game, Options{Options: arena.Options{Seed: 3, Workers: workers}}, fieldOf(game.All()...))
	}
	if one := with(1); !reflect.DeepEqual(one, with(3)) || one.Margin == nil || *one.Circular > 0 {
		t.Errorf("got %+v", one)
	}
}

func TestAnEndedContextStopsIt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Analyse(ctx, games.CapabilitiesOf(toy.Circle(3)), []Field[int]{fieldOf(0, 1)}, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
