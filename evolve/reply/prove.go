package reply

import (
	"context"
	"math"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
)

// prove hands the game's own proof a strong entry to start from.
func (s seeker[E]) prove(ctx context.Context) (*Result[E], error) {
	start, err := s.evolved(ctx, s.opts.Progress.Part(0, 0.1))
	if err != nil {
		return nil, err
	}
	proof, err := s.game.Prover.Prove(ctx, s.field, start[0], games.ProofOptions{Workers: s.opts.Workers, Progress: s.opts.Progress.Part(0.1, 1)})
	if err != nil {
		return nil, err
	}
	return s.conclude(ctx, proof.Entry, proof.Bound*float64(s.opts.Repeats), proof.Proved)
}

// conclude returns the result of a search among all genomes. Its record comes
// from playing, as the search's scores did.
func (s seeker[E]) conclude(ctx context.Context, best E, bound float64, proved bool) (*Result[E], error) {
	record, err := s.record(ctx, arena.AsPlayed(s.game), best)
	if proved && record.Margin == 0 {
		bound = s.game.Info.Ranking.Score(record.Total) // the same sum, to the last bit
	}
	result := &Result[E]{Record: record, Bound: math.Inf(1)}
	if !math.IsInf(bound, 1) {
		result.Proof = &Proof{s.covers, bound, proved}
	}
	if s.game.Genomes() == games.AllEntries {
		result.Proved, result.Bound = proved, bound
	}
	return result, err
}
