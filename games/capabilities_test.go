package games_test

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/equilibrium"
	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/toy"
)

func read[E any](game games.Game[E], text string) (*roster.Roster[E], error) {
	file, err := roster.Load("entries", strings.NewReader(text), roster.Options{})
	if err != nil {
		return nil, err
	}
	return roster.Read(file, game)
}

func mustRead[E any](t *testing.T, game games.Game[E], text string) *roster.Roster[E] {
	t.Helper()
	field, err := read(game, text)
	if err != nil {
		t.Fatal(err)
	}
	return field
}

const threeEntries = "name,entry\nAda,1\nBo,2\nCy,9\n"

var briefly = evolve.Settings{Seed: 1, Population: 10, Generations: 2}

// Each of these games has a method that took effect by its name alone before
// its capability was public, and names no interface.
type (
	screens   struct{ toy.Game }
	gambles   struct{ toy.Game }
	thinks    struct{ gambles }
	hasNames  struct{ mixes }
	resizes   struct{ games.Game[blotto.Entry] }
	improves  struct{ toy.Game }
	lists     struct{ toy.Game }
	twoWays   struct{ toy.Game }
	mixes     struct{ toy.Game }
	toHighest struct {
		games.Batch[int]
		highest int
	}
	prepares struct {
		twoWays
		jobs *atomic.Int64
	}
)

func (screens) Breedable(n int) error {
	if n == 9 {
		return errors.New("nine is barren")
	}
	return nil
}

func (gambles) Gambles(n int) bool                       { return n == 9 }
func (thinks) Thinking(int, int) float64                 { return 5e6 }
func (hasNames) Players() []string                       { return []string{"6"} }
func (twoWays) Methods() (play, expect string)           { return "quick way", "slow way" }
func (g twoWays) Expect(a, b int) (games.Outcome, bool)  { return g.Play(a, b, 0), true }
func (g prepares) Prepare(int, int) []func()             { return []func(){func() { g.jobs.Add(1) }} }
func (g lists) Genomes() (iter.Seq[int], int, bool)      { return slices.Values(g.All()), g.Size, true }
func (mixes) Mix(entries []int, _ []float64) (int, bool) { return 100 + len(entries), true }
func (b toHighest) Improve(int, *games.Rand) int         { return b.highest }
func (g improves) Batch(opponents []int) games.Batch[int] {
	return toHighest{games.PlainBatch(g.Game, opponents), g.Size - 1}
}

func (resizes) Info() games.Info {
	return games.Info{Columns: 3, Rules: games.RuleChoice{Settings: []games.Setting{{Key: "fronts", Value: "of other values"}}}}
}

func (resizes) Resize(columns int) games.Setting {
	return games.Setting{Key: "fronts", Value: fmt.Sprint(columns)}
}

func TestBreedableTakesEffect(t *testing.T) {
	_, err := evolve.Run(t.Context(), screens{toy.Higher(10)}, evolve.Options[int]{Settings: briefly, Start: []int{9}})
	if err == nil || !strings.Contains(err.Error(), "nine is barren") {
		t.Errorf("starting from an entry that cannot breed gives %v", err)
	}
}

func TestGamblesTakesEffect(t *testing.T) {
	game := gambles{toy.Dice(10)}
	game.Facts.Certain = true
	for opponent, sampled := range map[int]bool{8: false, 9: true} {
		got, err := arena.ExpectPair(t.Context(), games.CapabilitiesOf(game), 7, opponent, arena.Options{})
		if err != nil || got.Sampled != sampled {
			t.Errorf("against %d: got %+v, %v", opponent, got, err)
		}
	}
}

func TestThinkingTakesEffect(t *testing.T) {
	game := games.CapabilitiesOf(thinks{gambles{toy.Higher(10)}})
	if got, want := arena.MatchCost(game, []int{9}, arena.Options{}), game.Info.MatchCost+5e6; got != want {
		t.Errorf("a match with a thinker costs %v, want %v", got, want)
	}
}

func TestPlayersTakesEffect(t *testing.T) {
	result, err := equilibrium.Solve(t.Context(), hasNames{mixes{toy.Circle(7)}}, equilibrium.Options{Seed: 1, Iterations: 2})
	if err != nil || len(result.Players) != 1 || result.Players[0].Entry != 6 {
		t.Errorf("the named player does not meet the mix: %+v, %v", result, err)
	}
}

// Columns headed by points are put in that order only if Resize would give the values in force.
func TestResizeTakesEffect(t *testing.T) {
	const entries = "name,3 points,1 point,2 points\nAda,30,30,40\nBo,50,50,0\n"
	game, _ := blotto.New(blotto.Rules{Soldiers: 100, Values: []int{1, 2, 3}})
	mustRead(t, game, entries)
	if _, err := read(resizes{game}, entries); err == nil || !strings.Contains(err.Error(), "values of their own") {
		t.Errorf("got %v", err)
	}
}

func TestImproveTakesEffect(t *testing.T) {
	const size = 1 << 30 // so that no other search finds the highest
	result, err := evolve.Run(t.Context(), improves{toy.Higher(size)}, evolve.Options[int]{Settings: briefly, Field: []int{size - 2}})
	if err != nil || result.Best[0].Entry != size-1 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestGenomesTakesEffect(t *testing.T) {
	result, err := reply.Best(t.Context(), lists{toy.Circle(7)}, []int{0, 3, 5}, reply.Options{})
	if err != nil || !result.Proved {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestMethodsTakesEffect(t *testing.T) {
	game := twoWays{toy.Higher(10)}
	result, err := tournament.Run(t.Context(), game, mustRead(t, game, threeEntries), tournament.Options{})
	if err != nil || result.PlayedBy != "quick way" {
		t.Errorf("got %+v, %v", result, err)
	}
	if got := arena.Method(games.CapabilitiesOf(game), false); got != "exact for the slow way" {
		t.Errorf("its odds are %q", got)
	}
}

func TestPrepareTakesEffect(t *testing.T) {
	game := prepares{twoWays{toy.Higher(10)}, new(atomic.Int64)}
	if _, err := arena.ExpectPair(t.Context(), games.CapabilitiesOf(game), 1, 2, arena.Options{}); err != nil || game.jobs.Load() != 1 {
		t.Errorf("%d jobs ran: %v", game.jobs.Load(), err)
	}
}

func TestMixTakesEffect(t *testing.T) {
	result, err := equilibrium.Solve(t.Context(), mixes{toy.Circle(3)}, equilibrium.Options{Seed: 1})
	if err != nil || result.AsEntry == nil || *result.AsEntry != 103 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestFailComesBackAsAnOrdinaryError(t *testing.T) {
	closed := errors.New("the pipe has closed")
	game := toy.Dice(10)
	field := mustRead(t, game, threeEntries)
	game.Match = func(int, int, games.Seed) (none games.Outcome) {
		games.Fail(fmt.Errorf("simulator: %w", closed))
		return none
	}
	for _, workers := range []int{1, 4} {
		_, played := tournament.Run(t.Context(), game, field, tournament.Options{Workers: workers})
		_, evolved := evolve.Run(t.Context(), game, evolve.Options[int]{Settings: briefly, Control: evolve.Control{Workers: workers}})
		for _, err := range []error{played, evolved} {
			if !errors.Is(err, closed) || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), "panic") {
				t.Errorf("on %d workers: got %v", workers, err)
			}
		}
	}
}

type closes struct {
	toy.Game
	count *int
}

var errClosing = errors.New("cannot close")

func (g closes) Close() error {
	*g.count++
	return errClosing
}

func TestOnlyTheOpenerCloses(t *testing.T) {
	count := 0
	game, err := games.Define("toy", "", nil, func(struct{}) (games.Breeder[int], error) { return closes{toy.Higher(10), &count}, nil }).Load(games.RuleChoice{})
	if err != nil {
		t.Fatal(err)
	}
	_, played := tournament.Run(t.Context(), game, mustRead(t, game, threeEntries), tournament.Options{})
	_, evolved := evolve.Run(t.Context(), game, evolve.Options[int]{Settings: briefly})
	if played != nil || evolved != nil || count != 0 {
		t.Errorf("it was closed %d times, with %v and %v", count, played, evolved)
	}
	if err := game.Close(); err != errClosing || count != 1 {
		t.Errorf("Close gives %v, and closes %d times", err, count)
	}
	if err := games.CapabilitiesOf(toy.Higher(10)).Close(); err != nil {
		t.Errorf("a game that holds nothing gives %v", err)
	}
}

type sizeRules struct {
	Size int `rule:"size"`
}

var sizeSets = []games.RuleSet[sizeRules]{{Name: "small", Rules: sizeRules{10}}, {Name: "large", Rules: sizeRules{99}}}

// onlyPlays hides a game's breeding, and has one capability.
type onlyPlays struct{ games.Game[int] }

func (onlyPlays) Players() []string { return []string{"0"} }

func TestAGameThatOnlyPlays(t *testing.T) {
	kind := games.DefinePlayOnly("bids", "", sizeSets, func(r sizeRules) (games.Game[int], error) {
		if r.Size < 1 {
			return nil, errors.New("size must be positive")
		}
		return onlyPlays{toy.Higher(r.Size)}, nil
	})
	game, err := kind.Load(games.RuleChoice{})
	if err != nil || game.Breeds || game.PlayerNamer == nil {
		t.Fatalf("got %+v, %v", game, err)
	}
	result, err := tournament.Run(t.Context(), game, mustRead(t, game, threeEntries), tournament.Options{})
	if err != nil || result.Game != "bids" || result.Standings[0].Name != "Cy" {
		t.Errorf("its tournament gives %+v, %v", result, err)
	}
	_, evolved := evolve.Run(t.Context(), game, evolve.Options[int]{Settings: briefly})
	_, replied := reply.Best(t.Context(), game, []int{1}, reply.Options{})
	_, solved := equilibrium.Solve(t.Context(), game, equilibrium.Options{})
	for _, err := range []error{evolved, replied, solved} {
		if !errors.Is(err, games.ErrPlayOnly) {
			t.Errorf("a search gives %v", err)
		}
	}
	if _, err := kind.Load(games.RuleChoice{Settings: []games.Setting{{Key: "size", Value: "0"}}}); fmt.Sprint(err) != "bids rules: size must be positive" {
		t.Errorf("bad rules give %v", err)
	}
}

func TestLoadNamesTheGameAndItsRules(t *testing.T) {
	larger := []games.Setting{{Key: "size", Value: "11"}}
	for _, c := range []struct {
		own    games.Info
		choice games.RuleChoice
		want   string
	}{
		{want: "small"},
		{choice: games.RuleChoice{Set: "large"}, want: "large"},
		{choice: games.RuleChoice{Settings: larger}, want: "small, size=11"},
		{games.Info{Name: "other", Rules: games.RuleChoice{Set: "its own"}}, games.RuleChoice{Settings: larger}, "its own"},
	} {
		game, err := games.Define("bids", "", sizeSets, func(sizeRules) (games.Breeder[int], error) { return toy.Game{Facts: c.own}, nil }).Load(c.choice)
		if err != nil {
			t.Fatal(err)
		}
		if info := games.Describe(game); info.Name != "bids" || info.Rules.String() != c.want {
			t.Errorf("%+v gives %s under %v, want bids under %s", c.choice, info.Name, info.Rules, c.want)
		}
	}
}

// publicBlotto can reach Blotto only through the interfaces that it embeds.
type publicBlotto[E any] struct {
	games.Breeder[E]
	games.Describer
	games.Screener[E]
	games.OperatorSet[E]
	games.Neighbourer[E]
	games.Measurer[E]
	games.Enumerator[E]
	games.Prover[E]
	games.Profiler[E]
	batcher games.Batcher[E]
}

func (g publicBlotto[E]) Batch(opponents []E) games.Batch[E] {
	batch := g.batcher.Batch(opponents)
	return struct {
		games.Batch[E]
		games.Improver[E]
	}{batch, batch.(games.Improver[E])}
}

func TestPublicInterfacesEvolveAsWellAsABuiltInGame(t *testing.T) {
	builtIn, _ := blotto.New(blotto.DefaultRules())
	c := games.CapabilitiesOf(builtIn)
	wrapped := publicBlotto[blotto.Entry]{c.Breeder, builtIn.(games.Describer), c.Screener, c.OperatorSet, c.Neighbourer, c.Measurer, c.Enumerator, c.Prover, c.Profiler, c.Batcher}
	file, err := roster.Open("../docs/examples/blotto-round-1.csv", roster.Options{})
	if err != nil {
		t.Fatal(err)
	}
	field, err := roster.Read(file, wrapped)
	if err != nil {
		t.Fatal(err)
	}
	opts := evolve.Options[blotto.Entry]{Settings: evolve.Settings{Seed: 1}, Field: field.Entries()}
	want, err := evolve.Run(t.Context(), builtIn, opts)
	if err != nil {
		t.Fatal(err)
	}
	got, err := evolve.Run(t.Context(), wrapped, opts)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got, want) || math.Abs(got.Best[0].Fitness-0.9133) > 5e-5 {
		t.Errorf("the wrapper's best are %v, and the built-in's %v; want the same run, reaching 0.9133", got.Best, want.Best)
	}
}
