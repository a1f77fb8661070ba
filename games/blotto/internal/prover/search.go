package prover

import (
	"math/bits"

	"github.com/contender/contender/games/blotto/internal/kernel"
)

// worthSifting is how many boxes the lower half of a box must have taken for it
// to pay to sift the opponents before the upper half.
const worthSifting = 100

// A search goes through one job's box, depth first.
type search struct {
	*proof
	job    int
	boxes  []box // one for each depth
	visits int
	codes  []uint64
	// lead holds the margins of the last top corner that was scored, and floor those of a bottom corner.
	lead, floor []uint64
	// bands and sides describe the towns of the last box measured that have a choice, the most valuable first.
	bands   []bands
	sides   []kernel.Side
	needs   []uint64                        // a stretch for each side
	scratch *[2][kernel.StretchWords]uint64 // allocated alone, which aligns it
}

// undecided is the opponents whose match a box has not yet decided, laid out as in a kernel.Field.
type undecided struct {
	columns        []uint64
	length, stride int
	// decided is the net score against all the others, less the wins over the padding.
	decided int
}

// search reports whether it finished the box.
func (p *proof) search(b box, job int) bool {
	s := p.newSearch(job)
	s.visit(0, s.copyBox(0, b), p.allOpponents())
	return !p.stopped.Load()
}

func (p *proof) newSearch(job int) *search {
	towns, words := len(p.Values), p.Field.Length
	return &search{
		proof: p, job: job, codes: make([]uint64, towns), bands: make([]bands, towns),
		lead: make([]uint64, words), floor: make([]uint64, words), scratch: new([2][kernel.StretchWords]uint64),
		needs: make([]uint64, towns*kernel.NeedsStride),
	}
}

func (p *proof) allOpponents() *undecided {
	f := p.Field
	return &undecided{f.Columns, f.Length, f.Stride, f.Opponents - f.Lanes(f.Length)}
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
func (s *search) visit(depth int, b box, f *undecided) {
	sift := false
	for !s.stopped.Load() && s.tighten(b) {
		s.visits++
		net := s.scoreTop(b, f)
		// An entry is of use only if it gives up no more than slack of the corner's score.
		slack := int((claim(net, s.job) - max(s.record.Load(), claim(s.aim, -1)) - 1) >> 32)
		if slack < 0 {
			return
		}
		if excess := s.excess(b); excess > 0 {
			size := b.size()
			// A win that becomes a loss costs 2.
			if !s.trim(b, slack/2+s.measure(b, f, excess)) {
				return
			}
			if sift {
				f, sift = s.sift(b, f), false
			}
			// Measuring a box that has lost a fifth of its size again beats cutting it.
			if 5*b.size() < 4*size {
				continue
			}
		} else if picks := s.top(b); s.Fits(picks) {
			s.offer(picks, claim(net, s.job))
			return
		} else if b.size() == 0 {
			return
		}
		town, cut := s.cut(b)
		lower, before := s.copyBox(depth+1, b), s.visits
		lower[town].high, b[town].low = cut, cut+1
		s.visit(depth+1, lower, f)
		sift = s.visits-before >= worthSifting
	}
}

// scoreTop sets lead for a box's top corner, and returns its net score.
func (s *search) scoreTop(b box, f *undecided) int {
	for town, side := range b {
		s.codes[town] = s.list[side.high].code
	}
	return s.score(f)
}

// score sets lead for the entry in codes, and returns its net score.
func (s *search) score(f *undecided) int {
	net := f.decided
	for at := 0; at < f.length; at += kernel.StretchWords {
		lead := kernel.Stretch(s.lead[:f.length], at)
		s.Field.Margins(lead, f.columns[at:], f.stride, s.codes, s.Field.Weights)
		wins, losses := s.Field.Tally(lead, s.scratch[0][:], s.scratch[1][:])
		net += wins - losses
	}
	return net
}

// sift drops the opponents against which a box's bottom corner does as well as
// the last top corner scored, which must be above the box. If they are few it returns f.
func (s *search) sift(b box, f *undecided) *undecided {
	field := s.Field
	for town, side := range b {
		s.codes[town] = s.list[side.low].code
	}
	open := s.floor[:f.length]
	for at := 0; at < f.length; at += kernel.StretchWords {
		field.Margins(kernel.Stretch(open, at), f.columns[at:], f.stride, s.codes, field.Weights)
	}
	count, decided := 0, f.decided
	for i, floor := range open {
		won, lost := field.Signs(floor)
		canWin, mustLose := field.Signs(s.lead[i])
		// From here on open marks, by their top bits, the lanes that stay.
		open[i] = (won ^ canWin) | (lost ^ mustLose)
		count += bits.OnesCount64(open[i])
		decided += bits.OnesCount64(won) - bits.OnesCount64(mustLose)
	}
	length := field.Words(max(count, 1))
	if 8*length > 7*f.length {
		return f
	}
	sifted := &undecided{make([]uint64, length*len(b)), length, length, decided - (field.Lanes(length) - count)}
	lane := 0
	for i, marks := range open {
		for ; marks != 0; marks &= marks - 1 {
			from := uint(bits.TrailingZeros64(marks)) + 1 - field.Bits
			word, to := field.Locate(lane)
			for town := range b {
				sifted.columns[town*length+word] |= f.columns[town*f.stride+i] >> (from & 63) & field.Mask << to
			}
			lane++
		}
	}
	return sifted
}
