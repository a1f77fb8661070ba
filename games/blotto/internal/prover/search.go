package prover

import "github.com/contender/contender/games/blotto/internal/kernel"

// A search goes through one job's box after another, each depth first.
type search struct {
	*proof
	job    int
	visits int   // to boxes, in this job
	boxes  []box // one for each depth
	codes  []uint64
	lead   []uint64 // the margins of the last top corner that was scored

	// One box's bound starts from where the last left off. That affects only how soon a box is dropped.
	price     int64
	favourite []int32  // the most profitable levels at that price
	doubts    []uint64 // they grow for the opponents that favourites lose to

	// These describe the last box that was measured.
	sides          []kernel.Side
	needs, doubted []uint64 // as kernel.Needs leaves them
	needed         []int32  // the matches that need each level
	credits        []credit // from the matches in doubt, by place
	offers         []offer  // by level

	picks   []int32
	scratch *[2][kernel.StretchWords]uint64 // allocated alone, which aligns it
}

func (p *proof) newSearch() *search {
	towns, levels := len(p.Values), len(p.list)
	vector := func() []uint64 { return make([]uint64, p.Field.Length) }
	return &search{
		proof: p, codes: make([]uint64, towns), favourite: make([]int32, towns), picks: make([]int32, towns),
		lead: vector(), doubts: vector(), needs: vector(), doubted: vector(),
		needed: make([]int32, levels+1), credits: make([]credit, 2*levels+1), offers: make([]offer, levels),
		scratch: new([2][kernel.StretchWords]uint64),
	}
}

// finish searches a job's box, and reports whether it got to the end.
func (s *search) finish(b box, job int) bool {
	s.job, s.visits = job, 0
	s.visit(0, s.copyBox(0, b))
	return !s.stopped.Load()
}

func (s *search) copyBox(depth int, b box) box {
	if depth == len(s.boxes) {
		s.boxes = append(s.boxes, make(box, len(b)))
	}
	copy(s.boxes[depth], b)
	return s.boxes[depth]
}

// visit searches a box. It trims what it can, visits the lower half, then
// shrinks the box to the upper half and goes round again.
func (s *search) visit(depth int, b box) {
	for !s.stopped.Load() && s.tighten(b) {
		s.visits++
		net := s.scoreTop(b)
		// An entry is of use only if it gives up no more than slack of the corner's score.
		slack := int((claim(net, s.job) - max(s.record.Load(), claim(s.aim, -1)) - 1) >> 32)
		if slack < 0 {
			return
		}
		if s.excess(b) > 0 {
			size := b.size()
			if !s.trim(b, slack) {
				return
			}
			// Measuring a box that has lost a tenth of its size again beats cutting it.
			if 10*b.size() < 9*size {
				continue
			}
		} else if picks := s.top(b); s.Fits(picks) {
			s.offer(picks, claim(net, s.job))
			return
		} else if b.size() == 0 {
			return
		}
		town, cut := s.cut(b)
		lower := s.copyBox(depth+1, b)
		lower[town].high, b[town].low = cut, cut+1
		s.visit(depth+1, lower)
	}
}

// scoreTop sets lead for a box's top corner, and returns its net score.
func (s *search) scoreTop(b box) int {
	for town, side := range b {
		s.codes[town] = s.list[side.high].code
	}
	return s.score()
}

// score sets lead for the entry in codes, and returns its net score.
func (s *search) score() int {
	f := s.Field
	net := f.Opponents - f.Lanes(f.Length) // the wins over the padding do not count
	for at := 0; at < f.Length; at += kernel.StretchWords {
		lead := kernel.Stretch(s.lead, at)
		f.Margins(lead, f.Columns[at:], f.Stride, s.codes, f.Weights)
		wins, losses := f.Tally(lead, s.scratch[0][:], s.scratch[1][:])
		net += wins - losses
	}
	return net
}
