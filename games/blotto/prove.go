package blotto

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/power"
)

// A proof is a search of every genome by branch and bound (Land and Doig, "An
// automatic method of solving discrete programming problems", 1960).
//
// More soldiers never hurt, so no entry in a box does better than the box's top
// corner, even if that corner has more soldiers than the rules allow. A box
// whose corner cannot beat the best so far is dropped, and any other is cut in two.
//
// Scores here are net: wins less losses.
type proof struct {
	game  *game
	field *batch
	ladder
	stopped atomic.Bool
	// record is the best claim so far.
	record atomic.Int64
	mu     sync.Mutex
	best   []int32 // the soldiers behind record
}

// A claim is a net score and the job that reached it. Of two equal scores the
// earlier job's is the greater claim, so the winner does not depend on timing.
// The starting entry's job is -1.
func claim(net, job int) int64 { return int64(net)<<32 + math.MaxInt32 - int64(job+1) }

// offer keeps soldiers as the best reply if their claim is the greatest yet.
func (p *proof) offer(soldiers []int32, claim int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if claim > p.record.Load() {
		p.record.Store(claim)
		p.best = slices.Clone(soldiers)
	}
}

// Prove finds the genome with the best score against a field. Under rules that
// allow fractions, an entry that uses them may do better still.
func (g *game) Prove(ctx context.Context, field []Entry, start Entry, workers int, progress func(share float64)) (power.Proof[Entry], error) {
	if err := g.Breedable(start); err != nil {
		return power.Proof[Entry]{}, err
	}
	p := &proof{game: g, field: g.newBatch(field), best: start.soldiers}
	p.ladder = newLadder(p.field)
	defer context.AfterFunc(ctx, func() { p.stopped.Store(true) })()
	p.record.Store(claim(p.net(start.soldiers), -1))
	jobs := p.divide(ctx)
	finished := make([]bool, len(jobs))
	count := 0
	var mu sync.Mutex
	err := parallel.Do(ctx, workers, len(jobs), func(job int) error {
		finished[job] = p.search(jobs[job].box, job)
		mu.Lock()
		defer mu.Unlock()
		if count++; progress != nil && finished[job] {
			progress(float64(count) / float64(len(jobs)))
		}
		return nil
	})
	if err != nil && !errors.Is(err, context.Cause(ctx)) {
		return power.Proof[Entry]{}, err
	}
	net := p.net(p.best)
	bound := net
	for job := range jobs {
		if !finished[job] {
			bound = max(bound, jobs[job].bound)
		}
	}
	score := func(net int) float64 { return float64(net+len(field)) / 2 }
	return power.Proof[Entry]{Entry: g.sendAll(p.best), Score: score(net), Bound: score(bound), Proved: bound == net}, nil
}

// sendAll returns an entry that sends any spare soldiers to the most valuable town.
func (g *game) sendAll(soldiers []int32) Entry {
	soldiers = slices.Clone(soldiers)
	soldiers[slices.Index(g.weights, slices.Max(g.weights))] += g.spare(soldiers)
	return Entry{soldiers: soldiers}
}

// net scores any soldiers, however many they add up to.
func (p *proof) net(soldiers []int32) int {
	rows := []games.Row[Entry]{{Entry: Entry{soldiers: soldiers}, To: len(p.field.opponents)}}
	p.field.Play(rows, 1, nil)
	return int(rows[0].Total.Wins - rows[0].Total.Losses)
}

// A job is a box for one worker, and the net score of its top corner.
type job struct {
	box   box
	bound int
}

// mostJobs is enough for many cores and a smooth progress bar.
const mostJobs = 2048

// divide cuts all genomes into jobs, the highest bound first. It always cuts the
// box with the highest, which lowers the bound that a stopped proof can report.
func (p *proof) divide(ctx context.Context) []job {
	bound := func(b box) job { return job{b, p.net(p.top(b))} }
	jobs := []job{bound(p.everything)}
	for len(jobs) < mostJobs && p.excess(jobs[0].box) > 0 && ctx.Err() == nil {
		lower, upper := slices.Clone(jobs[0].box), slices.Clone(jobs[0].box)
		town, cut := p.cut(lower)
		lower[town].high = cut
		p.raise(upper, town, cut+1)
		jobs = jobs[1:]
		for _, half := range []job{bound(lower), bound(upper)} {
			at, _ := slices.BinarySearchFunc(jobs, half, func(a, b job) int { return b.bound - a.bound })
			jobs = slices.Insert(jobs, at, half)
		}
	}
	return jobs
}
