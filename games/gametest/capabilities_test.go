package gametest_test

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/internal/toy"
)

// checkAble uses a fake clock, on which waiting for a context takes no time.
func checkAble(t *testing.T, fault string) (err error) {
	synctest.Test(t, func(*testing.T) {
		game := able{fault, new(atomic.Int64), make(chan struct{})}
		defer close(game.stuck)
		err = gametest.Check(game, new(0), new(mixes*numbers))
	})
	return err
}

func TestSoundCapabilitiesPassAndStayOpen(t *testing.T) {
	if err := checkAble(t, ""); err != nil {
		t.Error(err)
	}
}

func TestEachBrokenCapabilityIsNamed(t *testing.T) {
	for _, c := range []struct{ fault, check, want string }{
		{"unnamed luck", "matches", "name the entries that use luck in CostModel.UsesLuck"},
		{"two series", "long series", "but PlaySeries gives"},
		{"deaf series", "long series", "still running"},
		{"no default for live play", "live play", "refuses the entry"},
		{"live play takes any entry", "live play", "accepts the entry"},
		{"session takes anything", "live play", "a line that is no command"},
		{"lucky genome", "operators", "no genome may use luck"},
		{"negative cost", "costs", "ExtraCost is -5"},
		{"Prepare changes play", "costs", "Prepare may only save time"},
		{"luck breeds", "screening", "have Breedable refuse it"},
		{"nothing breeds", "operators", "Breedable refuses every entry"},
		{"wild operator", "operators", "up: from"},
		{"twin operators", "operators", "each mutation needs a name of its own"},
		{"nil operator", "operators", `"swap" has no Cross`},
		{"another duel", "groups", "the loser outlives the winner"},
		{"stale fates", "groups", "must overwrite every fate"},
		{"friendly fire", "groups", "kills count only enemies"},
		{"Improve edits", "local search", "changed an entry"},
		{"Improve worsens", "local search", "return the start unless"},
		{"Improve strays", "local search", "20 is no genome"},
		{"Improve wavers", "local search", "one seed gave"},
		{"miscount", "listing", "counts 21 but yields 20"},
		{"listed twice", "listing", "yields 1 twice"},
		{"illegal listing", "listing", "20 is no genome"},
		{"list wavers", "listing", "another order"},
		{"short list", "listing", "Genomes leaves out"},
		{"few candidates", "sifting", "Sift leaves out"},
		{"free sifting", "sifting", "must be positive"},
		{"sifts from the start", "sifting", "cut in parts"},
		{"sifted twice", "sifting", "twice"},
		{"adapts badly", "adapting", "with limited true: Sift leaves out"},
		{"short list", "proofs", "the best that Genomes lists"},
		{"proofs with luck", "proofs", "set Info.Certain"},
		{"lazy proof", "proofs", "the bound is"},
		{"mean score", "proofs", "by Play"},
		{"proved too soon", "proofs", "Proved means"},
		{"percent progress", "proofs", "outside 0 to 1"},
		{"proof returns ctx's error", "proofs", "with no error"},
		{"deaf proof", "proofs", "still running"},
		{"pool ignores weights", "replies", "Scores gives"},
		{"lazy reply", "replies", "BestReply's bound is"},
		{"reply's score", "replies", "by Play"},
		{"reply proved too soon", "replies", "Proved means"},
		{"illegal guess", "replies", "Guess: "},
		{"long guess", "replies", "at most 12"},
		{"guess wavers", "replies", "two guesses"},
		{"sum varies", "constant sum", "promises one total"},
		{"grid loses one", "grid", "Coarsen returns"},
		{"blurs too far", "grid", "Blur: 20 is no genome"},
		{"weightless mix", "mixes", "no weight is positive"},
		{"mix of mixes", "mixes", "which is no genome"},
		{"mix ignores weights", "mixes", "drawn by weight"},
		{"advice's name", "advice", "snake case"},
		{"advice is NaN", "advice", "not finite"},
		{"advice wavers", "advice", "the second time"},
		{"ragged advice", "advice", "does not fit the header"},
		{"study's name", "studies", `it reports are ["Best bid"]`},
		{"declared name", "studies", "snake case"},
		{"twin studies", "studies", "a name of its own"},
		{"deaf study", "studies", "still running"},
		{"nameless curve", "curves", "give one for each"},
		{"short curve", "curves", "one finite value for each"},
		{"unknown player", "players", `"tip" cannot be entered`},
		{"fixed size", "resizing", "to suit its count"},
		{"capital heading", "headings", "lower case"},
	} {
		err := checkAble(t, c.fault)
		if !slices.ContainsFunc(strings.Split(fmt.Sprint(err), "\n"), func(line string) bool {
			return strings.HasPrefix(line, c.check+": ") && strings.Contains(line, c.want)
		}) {
			t.Errorf("%s: want %q under %s, got: %v", c.fault, c.want, c.check, err)
		}
	}
}

// luckyImprover searches a game of luck, in which higher numbers do better.
type luckyImprover struct {
	toy.Game
	step int
}

type stepper struct {
	games.Batch[int]
	step int
}

func (g luckyImprover) Batch(opponents []int) games.Batch[int] {
	return stepper{games.PlainBatch(g.Game, opponents), g.step}
}

func (b stepper) Improve(n int, _ *games.Rand) int { return min(max(n+b.step, 0), 19) }

func TestImproveIsJudgedThroughLuck(t *testing.T) {
	gametest.Test(t, luckyImprover{toy.Dice(20), 1})
	if err := gametest.Check(luckyImprover{toy.Dice(20), -5}); err == nil || !strings.Contains(err.Error(), "return the start unless") {
		t.Errorf("a search that goes downhill gives %v", err)
	}
}
