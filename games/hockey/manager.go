package hockey

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/adaptive"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
	"github.com/contender/contender/games/hockey/internal/sparring"
	"github.com/contender/contender/games/hockey/internal/teams"
)

// The words that start a manager's notation.
const (
	mixName         = "mix"
	counterName     = "counter"
	replierName     = "best-reply"
	adaptiveName    = "adaptive"
	equilibriumName = "equilibrium"
)

// A manager may field a new team for each pair of a series. It is a *mix, or named.
type manager interface {
	// String returns its notation.
	fmt.Stringer
}

// A named manager is built in.
type named string

func (n named) String() string { return string(n) }

// Players implements games.PlayerNamer.
func (g *game) Players() []string { return slices.Clone(players) }

var players = func() []string {
	names := []string{counterName, replierName, adaptiveName, equilibriumName}
	for _, partner := range sparring.Partners {
		names = append(names, partner.Name)
	}
	return names
}()

func (e Entry) isManager() bool { return e.manager != nil }

// hasOwnCoach reports whether an entry chooses its own lines, so that its games must be played move by move.
func (e Entry) hasOwnCoach() bool {
	name, ok := e.manager.(named)
	return ok && name != counterName && name != replierName
}

// Breedable implements games.Screener.
func (g *game) Breedable(entry Entry) error {
	if entry.manager != nil {
		return errors.New("a manager can play but not breed; give a team's 15 skills")
	}
	return nil
}

// picker starts a series for an entry that has no coach of its own. It reads only the Opponent of a pair.
func (g *game) picker(entry Entry, seed games.Seed) live.Picker {
	rng := new(seed.Rand())
	react := g.teams.Counter
	switch m := entry.manager.(type) {
	case nil:
		return func(*live.Pair) team { return entry.team }
	case *mix:
		return func(*live.Pair) team { return m.shares.Draw(rng) }
	case named:
		if m == replierName {
			react = g.teams.NewScout(rng).Reply
		}
	}
	return func(last *live.Pair) team {
		if last == nil {
			return g.teams.Random(rng)
		}
		return react(last.Opponent)
	}
}

// player starts a series that is played move by move. An entry with no coach of its own follows the plans of lent.
func (g *game) player(ctx context.Context, entry Entry, lent coach.Coach, seed games.Seed) *live.Player {
	rng := new(seed.For("live").Rand())
	planned := &live.Planned{Rules: &g.teams.Rules, Plans: lent, Rand: rng}
	safe := func() teams.Mix { return g.teams.Equilibrium(ctx) }
	var pick live.Picker
	var lines live.Coach = planned
	switch partner, spars := findPartner(entry); {
	case spars:
		pick, lines = partner.Start(sparring.Setting{Space: g.teams, Plans: g.expects, Safe: safe, Rand: rng})
	case entry.manager == named(adaptiveName):
		pick, lines = adaptive.New(g.teams, safe(), g.expects, seed)
	case entry.manager == named(equilibriumName):
		pick, planned.Plans = g.picker(Entry{manager: &mix{safe()}}, seed), g.expects
	default:
		pick = g.picker(entry, seed)
	}
	return live.NewPlayer(&g.teams.Rules, pick, lines)
}

func findPartner(entry Entry) (sparring.Partner, bool) {
	for _, partner := range sparring.Partners {
		if entry.manager == named(partner.Name) {
			return partner, true
		}
	}
	return sparring.Partner{}, false
}

// Roughly the nanoseconds per pair that it takes to referee one side move by move, and to learn an opponent.
const (
	refereeCost  = 5e4
	learningCost = 4e6
)

// thinkingCost returns the nanoseconds that an entry adds to a series.
func (g *game) thinkingCost(entry Entry, pairs int) float64 {
	perPair := 0.0
	switch partner, spars := findPartner(entry); {
	case entry.manager == named(replierName):
		return float64(float64(teams.ScoutingPairs(pairs)) * g.pairCost(g.teams.Fast))
	case entry.manager == named(adaptiveName):
		perPair = learningCost + float64(g.pairCost(g.expects))
	case entry.manager == named(equilibriumName) || partner.Solves:
		perPair = refereeCost + float64(g.pairCost(g.expects))
	case spars:
		perPair = 2 * refereeCost
	}
	return float64(perPair * float64(pairs))
}
