package equilibrium

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/portable"
)

const (
	// goalShare is the edge at which a mix stands, as a share of the points in a match.
	goalShare = 0.001
	// guessSize is the size of the game's own first mix. In Blotto n entries leave an edge of at least 1/n.
	guessSize = 4000
	// mostListed is the most genomes among which an equilibrium with no edge at all is quick to find.
	mostListed = 1000

	// A round takes so many steps, and then adds so many replies and pairs of children.
	// More newcomers need fewer rounds, and leave a larger mix.
	steps, newReplies, newPairs = 40, 8, 20
	// The mix forgets earlier rounds, and the players their regrets, at these rates.
	// Lower ones follow newcomers sooner, and swing more.
	mixMemory, regretMemory = 0.7, 0.97
	// stepCost is about what a step costs for each entry, in matches.
	stepCost = 60
)

// repliesExactly reports whether a game works out its best reply to any mix, by a score that gives the edge.
func repliesExactly[E any](game *games.Capabilities[E], entries []E) bool {
	_, ok := game.Pool(entries)
	return ok && (game.Info.Ranking == games.ByNetPoints || game.Info.Ranking == games.ByPoints)
}

// exactReply returns the best reply to a mix of a pool, with its scores turned into edges.
func (s *solver[E]) exactReply(ctx context.Context, pool games.Pool[E], weights []float64) games.Proof[E] {
	ctx, cancel := parallel.Linger(ctx, search.Grace) // even a stopped search should know its edge
	defer cancel()
	reply, even := pool.BestReply(ctx, weights), portable.Dot(pool.Scores(weights), weights)
	reply.Score, reply.Bound = s.edgePerPoint()*(reply.Score-even), s.edgePerPoint()*(reply.Bound-even)
	return reply
}

// edgePerPoint returns the edge that a point of score brings. Out of a constant sum, the other side also loses it.
func (s *solver[E]) edgePerPoint() float64 {
	if s.game.Info.Ranking == games.ByPoints {
		return 2
	}
	return 1
}

// A candidate is an entry that the mix may use.
type candidate[E any] struct {
	entry    E
	notation string
	// Each of two players has a regret for not having played it, and the latest addition to that.
	regret, latest [2]float64
	// played is how much they have played it of late, and weight a longer average of that.
	played, weight float64
}

// matchRegrets is the double oracle for a game with exact replies, whose mixes are too large for a linear
// program. Two players weigh the pool by predictive regret matching (Farina, Kroer and Sandholm, "Faster
// game solving via predictive Blackwell approachability", 2021). It keeps the mix with the lowest bound.
func (s *solver[E]) matchRegrets(ctx context.Context) error {
	rng := s.opts.Seed.For("regrets").Rand()
	first := s.game.Replier.Guess(ctx, guessSize, &rng)
	if len(first) == 0 {
		first = s.mix.Entries
	}
	stake := s.pointsAtStake(first, &rng)
	// Regrets of this size make the first steps short, so that they do not undo a good guess.
	regret := stake / s.edgePerPoint() / 4
	candidates := s.admit(nil, first, candidate[E]{regret: [2]float64{regret, regret}, weight: 1 / float64(len(first))})
	for spent := 0.0; ; spent += float64(steps * stepCost * float64(len(candidates)) * s.game.Info.MatchCost) {
		mix := mixOf(candidates)
		pool, _ := s.game.Pool(mix.Entries)
		reply := s.exactReply(ctx, pool, mix.Weights)
		if s.proof == nil || reply.Bound < s.proof.Bound {
			s.mix, s.proof = mix, &reply
		}
		s.record([]search.Scored[E]{{Entry: s.proof.Entry, Value: s.proof.Score}})
		if ctx.Err() != nil || s.proof.Bound <= goalShare*stake || len(s.history) >= min(s.iterations, mostRounds) || spent >= budget.LargeMix {
			return context.Cause(ctx)
		}
		s.opts.Progress.Report(min(max(goalShare*stake/s.proof.Bound, spent/budget.LargeMix, float64(len(s.history))/float64(s.iterations)), 1))

		// Replies to the players' passing mixes differ more than those to their average.
		passing, newcomers := playRound(ctx, pool, candidates), make([]E, newReplies)
		err := parallel.Do(ctx, s.opts.Workers, len(passing), func(i int) error {
			newcomers[i] = pool.BestReply(ctx, passing[i]).Entry
			return nil
		})
		if err != nil || ctx.Err() != nil {
			return cmp.Or(err, context.Cause(ctx))
		}
		for range newPairs {
			a, b := s.game.Cross(mix.At(rng.Float64()), mix.At(rng.Float64()), &rng)
			newcomers = append(newcomers, a, b)
		}
		candidates = s.admit(withoutUnused(candidates), append(newcomers, reply.Entry), candidate[E]{})
	}
}

// pointsAtStake returns the most points that it sees in a match, both sides' together.
func (s *solver[E]) pointsAtStake(entries []E, rng *games.Rand) (most float64) {
	for i := range 32 {
		points := s.game.Play(entries[i%len(entries)], s.game.Random(rng), 0).Points
		most = max(most, math.Abs(points[0])+math.Abs(points[1]))
	}
	return most
}

// admit adds entries as copies of a blank candidate. One that is there already gains the blank's regrets and weight.
func (s *solver[E]) admit(candidates []candidate[E], entries []E, blank candidate[E]) []candidate[E] {
	places := make(map[string]int, len(candidates))
	for i := range candidates {
		places[candidates[i].notation] = i
	}
	for _, entry := range entries {
		notation := s.game.Format(entry)
		if _, ok := places[notation]; !ok {
			places[notation], candidates = len(candidates), append(candidates, candidate[E]{entry: entry, notation: notation})
		}
		c := &candidates[places[notation]]
		c.regret[0], c.regret[1], c.weight = c.regret[0]+blank.regret[0], c.regret[1]+blank.regret[1], c.weight+blank.weight
	}
	return candidates
}

func mixOf[E any](candidates []candidate[E]) (mix search.Mix[E]) {
	for i := range candidates {
		mix.Entries, mix.Weights = append(mix.Entries, candidates[i].entry), append(mix.Weights, candidates[i].weight)
	}
	normalise(mix.Weights)
	return mix
}

// normalise makes weights add up to 1. If all are 0 it makes them even.
func normalise(weights []float64) {
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	for i := range weights {
		if weights[i] /= total; total == 0 {
			weights[i] = 1 / float64(len(weights))
		}
	}
}

// withoutUnused drops those that neither player regrets, once they weigh under a hundredth of an even share.
func withoutUnused[E any](candidates []candidate[E]) []candidate[E] {
	total := 0.0
	for i := range candidates {
		total += candidates[i].weight
	}
	least := total / float64(100*len(candidates))
	return slices.DeleteFunc(candidates, func(c candidate[E]) bool { return c.weight < least && c.regret == [2]float64{} })
}

// playRound has the players take a round of turns, and returns some of the mixes that they passed through.
func playRound[E any](ctx context.Context, pool games.Pool[E], candidates []candidate[E]) (passing [][]float64) {
	mixes := [2][]float64{make([]float64, len(candidates)), make([]float64, len(candidates))}
	choose := func(player int) {
		for i := range candidates {
			mixes[player][i] = max(candidates[i].regret[player]+candidates[i].latest[player], 0)
		}
		normalise(mixes[player])
	}
	for i := range candidates {
		c := &candidates[i]
		c.regret[0], c.regret[1], c.played = float64(c.regret[0]*regretMemory), float64(c.regret[1]*regretMemory), float64(c.played*mixMemory)
	}
	choose(0)
	choose(1)
	for step := 0; step < steps && ctx.Err() == nil; step++ {
		for player, own := range mixes {
			scores := pool.Scores(mixes[1-player])
			earned := portable.Dot(scores, own)
			for i := range candidates {
				c := &candidates[i]
				c.latest[player] = scores[i] - earned
				c.regret[player], c.played = max(c.regret[player]+c.latest[player], 0), c.played+own[i]
			}
			choose(player)
		}
		if step%(steps/newReplies) == 0 {
			passing = append(passing, slices.Clone(mixes[0]))
		}
	}
	for i := range candidates {
		candidates[i].weight = float64(candidates[i].weight*mixMemory) + candidates[i].played
	}
	return passing
}
