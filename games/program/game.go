package program

import (
	"context"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/genome"
)

// A game is an open game file, without its entries.
type game struct {
	file *File
	pool *pool
	// memory is nil in a game with luck, and in a check, which must see every answer.
	memory *memory
}

var _ games.Pipeliner[Entry] = (*game)(nil)

func newGame(f *File) *game { return &game{file: f, pool: newPool(f)} }

// withEntries completes the game, which breeds if its entries can.
func (g *game) withEntries() games.Breeder[Entry] {
	if entries, breeds := g.file.shape.(genome.Genome[Entry]); breeds {
		return breeding{entries, g}
	}
	return games.CapabilitiesOf(playing{g.file.shape, g})
}

type (
	breeding struct {
		genome.Genome[Entry]
		*game
	}
	playing struct {
		shape
		*game
	}
)

func (g breeding) Info() games.Info { return g.file.info() }
func (g playing) Info() games.Info  { return g.file.info() }

// leastRequestCost is about the nanoseconds that two pipes take, however quick the match.
const leastRequestCost = 2000

func (f *File) info() games.Info {
	return games.Info{
		Name: f.name, Rules: games.RuleChoice{GameFile: f.stored()}, Ranking: f.ranking, Points: "points",
		Certain: f.certain, ConstantSum: f.constantSum, Columns: f.shape.Info().Columns,
		MatchCost: max(f.matchSeconds*1e9, leastRequestCost) * float64(f.requestsPerMatch()),
	}
}

func (f *File) requestsPerMatch() int {
	if f.seatsMatter {
		return 2
	}
	return 1
}

func (g *game) Close() error { return g.pool.close() }

func (g *game) Play(a, b Entry, seed games.Seed) games.Outcome {
	match := []games.Match[Entry]{{A: a, B: b, Seed: seed}}
	g.PlayAll(context.Background(), match)
	return match[0].Outcome
}

func (g *game) PlayAll(ctx context.Context, matches []games.Match[Entry]) {
	per := g.file.requestsPerMatch()
	requests := make([]request, 0, per*len(matches))
	for _, m := range matches {
		r := request{a: m.A, b: m.B, seed: int32(m.Seed.Key(0) >> 33)}
		if g.memory != nil {
			r.seed = 0 // or a program that does use it would answer by whoever asked first
		}
		switch {
		case g.file.seatsMatter:
			requests = append(requests, r, r.exchanged())
		case g.memory != nil && m.B.notation < m.A.notation:
			requests = append(requests, r.exchanged()) // a pair has one seating, for the same reason
		default:
			requests = append(requests, r)
		}
	}
	if err := g.ask(ctx, requests); err != nil {
		games.Fail(err)
	}
	for i, m := range matches {
		var mine, theirs float64
		for k, r := range requests[i*per : (i+1)*per] {
			if k == 1 || r.a != m.A {
				slices.Reverse(r.points[:])
			}
			mine, theirs = mine+r.points[0], theirs+r.points[1]
		}
		matches[i].Outcome = games.Decide(mine, theirs)
	}
}

// ask sets each request's points.
func (g *game) ask(ctx context.Context, requests []request) error {
	if g.memory == nil {
		return g.pool.ask(ctx, requests)
	}
	return g.memory.ask(ctx, requests, g.pool.ask)
}
