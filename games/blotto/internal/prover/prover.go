// Package prover finds Blotto's best reply to a field from a list of steps for each
// town. Where points add up it uses the dynamic programming of sum.go, and where
// matches are won and lost, branch and bound (Land and Doig, 1960).
//
// More soldiers never hurt, so no entry in a box does better than the box's top
// corner, even if that corner has more soldiers than the rules allow. A box
// whose corner cannot beat the best so far is dropped. Any other is trimmed,
// by the tighter bound of measure.go and trim.go, and cut in two.
//
// Its scores are net: wins less losses.
package prover

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/kernel"
	"github.com/contender/contender/internal/parallel"
)

// Choices are what a reply picks from: one step for each town, within an army.
type Choices struct {
	Army  int64
	Steps [][]Step // by town, rising from one that costs nothing
}

// A Step is an amount that a reply may send to a town.
type Step struct {
	Cost  int64 // in the army's units
	Code  int64 // what stands for it in the town's column
	Count int   // how many ties and wins of the town it adds, which guides the search
}

// A Problem is a field to reply to, and the choices of reply.
type Problem struct {
	Choices
	Field  *kernel.Field
	Values []int64 // of the towns, as Field weighs them
	// Fits has the last word on picks whose costs are within the army, so costs may be rounded down.
	Fits func(picks []int) bool
}

// A proof is the state that all workers share.
type proof struct {
	Problem
	levels
	creditTables
	searches sync.Pool // a used search has learnt which matches to doubt
	stopped  atomic.Bool
	aim      int // only scores above it are sought
	visited  int // boxes, in the jobs that were finished
	// record is the best claim so far.
	record atomic.Int64
	mu     sync.Mutex
	best   []int // the picks behind record
}

// A claim is a net score and the job that reached it. Of two equal scores the
// earlier job's is the greater claim, so the winner does not depend on timing.
// The starting entry's job is -1.
func claim(net, job int) int64 { return int64(net)<<32 + math.MaxInt32 - int64(job+1) }

func netOf(claim int64) int { return int(claim >> 32) }

func jobOf(claim int64) int { return math.MaxInt32 - int(int32(claim)) - 1 }

// offer keeps picks as the best reply if their claim is the greatest yet.
func (p *proof) offer(picks []int, claim int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if claim > p.record.Load() {
		p.record.Store(claim)
		p.best = picks
	}
}

// Prove returns the best picks that it finds with a net score above toBeat, or
// nil, and a net score that no better ones exceed. If ctx ends it returns what it has.
func Prove(ctx context.Context, problem Problem, toBeat int, opts games.ProofOptions) (best []int, bound int, err error) {
	p := newProof(problem, toBeat)
	defer context.AfterFunc(ctx, func() { p.stopped.Store(true) })()
	jobs := p.divide(ctx)
	if err := p.run(ctx, jobs, opts.Workers, opts.Progress); err != nil {
		return nil, 0, err
	}
	return p.best, slices.MaxFunc(jobs, func(a, b job) int { return a.bound - b.bound }).bound, nil
}

func newProof(problem Problem, toBeat int) *proof {
	p := &proof{Problem: problem, levels: newLevels(problem), aim: toBeat}
	p.creditTables = newCreditTables(problem, p.levels)
	p.searches.New = func() any { return p.newSearch() }
	p.record.Store(claim(p.aim, -1))
	return p
}

// A pass searches all the jobs for scores above an aim. The higher the aim the
// quicker the pass, so a proof that is stopped has already brought its bound down.
type pass struct {
	aim      float64 // as a share of the way from the start's score up to the first bound
	progress float64 // at its end
	// after is how many boxes the earlier passes must have visited for this one to be made.
	after int
}

// The third and fourth passes add nearly half to the work, so they are only for proofs that are likely to be stopped.
var passes = [...]pass{{0.65, 0.01, 0}, {0.35, 0.04, 0}, {0.2, 0.12, longProof}, {0.1, 0.33, longProof}, {0, 1, 0}}

// longProof is the boxes in the first two passes of a proof that takes about half a minute on one core,
// against a thousand opponents. Against far fewer, it lengthens a proof of a few seconds by some tenths.
const longProof = 200_000

// run makes the passes until the proof is complete or ctx ends, which is no error.
func (p *proof) run(ctx context.Context, jobs []job, workers int, progress func(share float64)) error {
	start, ceiling := p.aim, max(jobs[0].bound, p.aim)
	done := 0.0
	for _, pass := range passes {
		if p.visited < pass.after {
			continue
		}
		p.aim = start + int(float64(ceiling-start)*pass.aim)
		finished, err := p.searchAll(ctx, jobs, workers, func(left float64) {
			if progress != nil {
				progress(pass.progress - float64((pass.progress-done)*left))
			}
		})
		if !finished {
			return err
		}
		if record := p.record.Load(); netOf(record) > p.aim {
			// This is the best score. But other workers' finds and a search's earlier jobs
			// steer it, and so which of a job's equally good entries it meets first.
			// A new search, alone and aiming at the score, always meets the same.
			p.record.Store(claim(netOf(record)-1, -1))
			p.newSearch().finish(jobs[jobOf(record)].box, jobOf(record))
			break
		}
		done = pass.progress
	}
	return nil
}

// searchAll lowers the bound of each job that it finishes, and reports the share of them left.
func (p *proof) searchAll(ctx context.Context, jobs []job, workers int, report func(left float64)) (finished bool, err error) {
	var mu sync.Mutex
	left := len(jobs)
	err = parallel.Do(ctx, workers, len(jobs), func(i int) error {
		s := p.searches.Get().(*search)
		defer p.searches.Put(s)
		if s.finish(jobs[i].box, i) {
			jobs[i].bound = min(jobs[i].bound, max(p.aim, netOf(p.record.Load())))
			mu.Lock()
			defer mu.Unlock()
			left, p.visited = left-1, p.visited+s.visits
			report(float64(left) / float64(len(jobs)))
		}
		return nil
	})
	if errors.Is(err, context.Cause(ctx)) {
		err = nil
	}
	return left == 0 && err == nil, err
}

// A job is a box for one worker, and a net score that nothing in it exceeds.
type job struct {
	box   box
	bound int
}

// mostJobs is enough for many cores and a smooth progress bar.
const mostJobs = 2048

// divide cuts all picks into jobs, the highest bound first. It always cuts the
// box with the highest, which lowers the bound that a stopped proof can report.
func (p *proof) divide(ctx context.Context) []job {
	s := p.newSearch()
	bound := func(b box) job { return job{b, s.scoreTop(b)} }
	jobs := []job{bound(p.everything)}
	for len(jobs) < mostJobs && p.excess(jobs[0].box) > 0 && ctx.Err() == nil {
		lower, upper := slices.Clone(jobs[0].box), slices.Clone(jobs[0].box)
		town, cut := p.cut(lower)
		lower[town].high, upper[town].low = cut, cut+1
		p.tighten(upper) // it holds an entry, since the whole box was tight
		jobs = jobs[1:]
		for _, half := range []job{bound(lower), bound(upper)} {
			at, _ := slices.BinarySearchFunc(jobs, half, func(a, b job) int { return b.bound - a.bound })
			jobs = slices.Insert(jobs, at, half)
		}
	}
	return jobs
}
