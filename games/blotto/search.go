package blotto

import "math/bits"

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
	bands       []bands                  // by town
	scratch     *[3][stretchWords]uint64 // allocated alone, which aligns it
}

// A front is the opponents whose match a box has not yet decided, laid out as in a batch.
type front struct {
	columns        []uint64
	length, stride int
	// decided is the net score against all the others, less the wins over the padding.
	decided int
}

// search reports whether it finished the box.
func (p *proof) search(b box, job int) bool {
	s := p.newSearch(job)
	s.visit(0, s.copyBox(0, b), p.wholeFront())
	return !p.stopped.Load()
}

func (p *proof) newSearch(job int) *search {
	towns, words := p.game.towns(), p.field.length
	return &search{
		proof: p, job: job, codes: make([]uint64, towns), bands: make([]bands, towns),
		lead: make([]uint64, words), floor: make([]uint64, words), scratch: new([3][stretchWords]uint64),
	}
}

func (p *proof) wholeFront() *front {
	b := p.field
	return &front{b.columns, b.length, b.stride, len(b.opponents) - b.lanes(b.length)}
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
func (s *search) visit(depth int, b box, f *front) {
	sift := false
	for !s.stopped.Load() && s.tighten(b) {
		s.visits++
		net := s.scoreTop(b, f)
		// An entry is of use only if it gives up no more than slack of the corner's score.
		slack := int((claim(net, s.job) - max(s.record.Load(), claim(s.aim, -1)) - 1) >> 32)
		if slack < 0 {
			return
		}
		excess := s.excess(b)
		if excess <= 0 {
			s.offer(s.top(b), claim(net, s.job))
			return
		}
		s.measure(b, f, excess)
		size := b.size()
		if !s.trim(b, slack) {
			return
		}
		if sift {
			f, sift = s.sift(b, f), false
		}
		// Measuring a box that has lost a fifth of its size again beats cutting it.
		if 5*b.size() < 4*size {
			continue
		}
		town, cut := s.cut(b)
		lower, before := s.copyBox(depth+1, b), s.visits
		lower[town].high, b[town].low = cut, cut+1
		s.visit(depth+1, lower, f)
		sift = s.visits-before >= worthSifting
	}
}

// scoreTop sets lead for a box's top corner, and returns its net score.
func (s *search) scoreTop(b box, f *front) int {
	for town, side := range b {
		s.codes[town] = s.rungs[side.high].code
	}
	net := f.decided
	for at := 0; at < f.length; at += stretchWords {
		lead := stretchAt(s.lead[:f.length], at)
		s.field.margins(lead, f.columns[at:], f.stride, s.codes, s.field.weights)
		wins, losses := s.field.tally(lead, s.scratch[0][:], s.scratch[1][:])
		net += wins - losses
	}
	return net
}

// sift drops the opponents against which a box's bottom corner does as well as
// the last top corner scored, which must be above the box. If they are few it returns f.
func (s *search) sift(b box, f *front) *front {
	field := s.field
	for town, side := range b {
		s.codes[town] = s.rungs[side.low].code
	}
	open := s.floor[:f.length]
	for at := 0; at < f.length; at += stretchWords {
		field.margins(stretchAt(open, at), f.columns[at:], f.stride, s.codes, field.weights)
	}
	count, decided := 0, f.decided
	for i, floor := range open {
		won, lost := field.signs(floor)
		canWin, mustLose := field.signs(s.lead[i])
		// From here on open marks, by their top bits, the lanes that stay.
		open[i] = (won ^ canWin) | (lost ^ mustLose)
		count += bits.OnesCount64(open[i])
		decided += bits.OnesCount64(won) - bits.OnesCount64(mustLose)
	}
	length := field.words(max(count, 1))
	if 8*length > 7*f.length {
		return f
	}
	sifted := &front{make([]uint64, length*len(b)), length, length, decided - (field.lanes(length) - count)}
	lane := 0
	for i, marks := range open {
		for ; marks != 0; marks &= marks - 1 {
			from := uint(bits.TrailingZeros64(marks)) + 1 - field.bits
			word, to := field.locate(lane)
			for town := range b {
				sifted.columns[town*length+word] |= f.columns[town*f.stride+i] >> (from & 63) & field.mask << to
			}
			lane++
		}
	}
	return sifted
}
