package reply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/internal/toy"
)

type blottoGame = *games.Capabilities[blotto.Entry]

func loadBlotto(t *testing.T, script string, settings ...string) blottoGame {
	t.Helper()
	var choice games.RuleChoice
	if script != "" {
		choice.Script = games.Script{Name: "twist.star", Text: script}
	}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		choice.Settings = append(choice.Settings, games.Setting{Key: key, Value: value})
	}
	game, err := blotto.Kind().Load(choice)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// legalEntries types every entry of whole soldiers, and keeps those that the game accepts.
func legalEntries(game blottoGame, soldiers int, holdBack bool) (legal []blotto.Entry) {
	var extend func(typed string, towns, left int)
	extend = func(typed string, towns, left int) {
		for sent := 0; sent <= left; sent++ {
			if towns > 1 {
				extend(fmt.Sprint(typed, sent, ","), towns-1, left-sent)
			} else if sent == left || holdBack {
				if entry, err := game.Parse(fmt.Sprint(typed, sent)); err == nil {
					legal = append(legal, entry)
				}
			}
		}
	}
	extend("", game.Info.Columns, soldiers)
	return legal
}

func someOf(entries []blotto.Entry, n int) (some []blotto.Entry) {
	for rng := games.Seed(1).Rand(); len(some) < n; {
		some = append(some, entries[rng.IntN(len(entries))])
	}
	return some
}

func bestScore(game blottoGame, entries, field []blotto.Entry) float64 {
	best := math.Inf(-1)
	for _, entry := range entries {
		var total games.Outcome
		for _, opponent := range field {
			total.Add(game.Play(entry, opponent, 0))
		}
		best = max(best, game.Info.Ranking.Score(total))
	}
	return best
}

// unlisted hides a game's listings, and overstates its costs so that searches are short.
func unlisted(game blottoGame) blottoGame {
	hidden := *game
	hidden.Adapter, hidden.Enumerator, hidden.Sifter, hidden.Info.MatchCost = nil, nil, nil, 100_000
	return &hidden
}

func TestRepliesUnderScriptsMatchBruteForce(t *testing.T) {
	const soldiers = 10
	scripts := map[string]string{
		"all different":     "def legal(me): return len(set(me)) == len(me)",
		"evens":             "def legal(me): return all([n % 2 == 0 for n in me])",
		"three empty towns": "def legal(me): return len([n for n in me if n == 0]) >= 3",
		"capped":            "def legal(me): return max(me) <= 2",
		"fewer wins":        "def points(me, them): return sum([values[i] for i in range(7) if 0 < me[i] and me[i] < them[i]])",
	}
	examples, _ := filepath.Glob("../../docs/examples/*.star")
	if len(examples) == 0 {
		t.Fatal("no example scripts")
	}
	for _, path := range examples {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		scripts[filepath.Base(path)] = string(text)
	}
	for name, script := range scripts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			values := cmp.Or(map[string]string{"all different": "1,2,3,4"}[name], "1,2,3,4,5,6,7")
			game := loadBlotto(t, script, fmt.Sprint("soldiers=", soldiers), "values="+values)
			legal := legalEntries(game, soldiers, strings.Contains(script, "hold_back = True"))
			field := someOf(legal, 20)
			want := bestScore(game, legal, field)
			for _, game := range []blottoGame{game, unlisted(game)} {
				best, err := Best(t.Context(), game, field, Options{Seed: 1})
				if err != nil {
					t.Fatal(err)
				}
				_, err = game.Parse(game.Format(best.Entry))
				if got := game.Info.Ranking.Score(best.Total); err != nil || math.Abs(got-want) > 1e-9 || best.Proved != (game.Sifter != nil) {
					t.Errorf("got %+v, which scores %v (%v); the best scores %v", best, got, err, want)
				}
			}
		})
	}
}

func TestSiftingGivesOneReplyOnAnyWorkers(t *testing.T) {
	// Its legal entries are too many to hold, so they are sifted in parts.
	game := loadBlotto(t, "soldiers = 46\nvalues = [1, 2, 3, 4, 5]\nhold_back = True\ndef legal(me): return me[0] % 13 == 1")
	if _, _, ok := game.Enumerator.Genomes(); ok {
		t.Fatal("the game is too small for this test")
	}
	var field []blotto.Entry
	for rng := games.Seed(1).Rand(); len(field) < 10; {
		field = append(field, game.Random(&rng))
	}
	var first string
	for _, workers := range []int{1, 3} {
		best, err := Best(t.Context(), game, field, Options{Seed: games.Seed(workers), Workers: workers})
		if err != nil {
			t.Fatal(err)
		}
		if first = cmp.Or(first, game.Format(best.Entry)); !best.Proved || game.Format(best.Entry) != first {
			t.Errorf("got %+v, and first %s", best, first)
		}
	}
}

func TestALongListingWaitsForTheCallersTime(t *testing.T) {
	game := loadBlotto(t, "soldiers = 8\nvalues = [1, 2, 3, 4, 5, 6]\ndef legal(me): return me[0] < 8")
	game.Info.MatchCost = 2e7
	field := someOf(legalEntries(game, 8, false), 10)
	searched, err := Best(t.Context(), game, field, Options{})
	if err != nil || searched.Proof != nil || searched.Listing < time.Minute {
		t.Fatalf("got %+v, %v", searched, err)
	}
	if listed, err := Best(t.Context(), game, field, Options{Time: searched.Listing + time.Second}); err != nil || !listed.Proved {
		t.Errorf("got %+v, %v", listed, err)
	}
}

func TestAScriptsFractionsAreUsedAndNotProved(t *testing.T) {
	game := loadBlotto(t, "soldiers = 9\nvalues = [2, 3, 1]\nranking = 'points'\nfractions = True\ndef legal(me): return max(me) <= 5")
	game.Info.MatchCost = 1e6
	opponent, _ := game.Parse("4,4,1")
	// It takes more than 4 in each of two towns, and whole soldiers would need 10.
	best, err := Best(t.Context(), game, []blotto.Entry{opponent}, Options{})
	if err != nil || best.Proof != nil || best.Total.Points[0] != 5 {
		t.Errorf("got %+v, %v", best, err)
	}
}

func TestAScriptThatAllowsNothingSaysSo(t *testing.T) {
	game := loadBlotto(t, "soldiers = 4\ndef legal(me): return me[0] > 4")
	opponent, _ := loadBlotto(t, "", "soldiers=4").Parse("4,0,0,0,0,0,0,0,0,0")
	if _, err := Best(t.Context(), game, []blotto.Entry{opponent}, Options{}); err == nil || !strings.Contains(err.Error(), "allows no entry: all were tried") {
		t.Errorf("got %v", err)
	}
}

// slowlyBred counts its mutants, and says that each takes a millisecond.
type slowlyBred struct {
	toy.Game
	mutants *atomic.Int64
	at      int64 // the mutant at which stop is called
	stop    func()
}

func (g slowlyBred) Info() games.Info {
	return games.Info{Certain: true, MatchCost: 10, BreedCost: 1e6}
}

func (g slowlyBred) Mutate(n int, rng *games.Rand) int {
	if g.mutants.Add(1) == g.at {
		g.stop()
	}
	return g.Game.Mutate(n, rng)
}

func (g slowlyBred) Neighbours(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, rng := 0, games.Seed(n).Rand(); i < 300 && yield(g.Mutate(n, &rng)); i++ {
		}
	}
}

func (slowlyBred) Traits() []games.Trait           { return []games.Trait{{Name: "size"}} }
func (slowlyBred) Profile(n int, values []float64) { values[0] = float64(n) }

func TestBudgetsCountTheCostOfBreeding(t *testing.T) {
	game := slowlyBred{Game: toy.Higher(1_000_000), mutants: new(atomic.Int64)}
	if _, err := Best(t.Context(), game, []int{5, 500_000, 999_000}, Options{Seed: 1}); err != nil {
		t.Fatal(err)
	}
	if seconds := game.mutants.Load() / 1000; seconds > 20 {
		t.Errorf("breeding would take %d s", seconds)
	}
}

func TestLookingForAnEntryThatMeetsARequirementStops(t *testing.T) {
	for name, search := range map[string]func(context.Context, slowlyBred) error{
		"Best": func(ctx context.Context, g slowlyBred) error {
			_, err := Best(ctx, g, []int{5}, Options{Require: "size < 0"})
			return err
		},
		"evolve.Run": func(ctx context.Context, g slowlyBred) error {
			_, err := evolve.Run(ctx, g, evolve.Options[int]{Settings: evolve.Settings{Require: "size < 0"}})
			return err
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		game := slowlyBred{toy.Higher(100), new(atomic.Int64), 10, cancel}
		if err := search(ctx, game); !errors.Is(err, context.Canceled) || game.mutants.Load() != 10 {
			t.Errorf("%s: got %v after %d mutants", name, err, game.mutants.Load())
		}
	}
}
