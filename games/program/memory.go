package program

import (
	"context"
	"sync"
)

// mostRememberedBytes hold about five million pairs.
const mostRememberedBytes = 256 << 20

// A memory keeps the answers of a program without luck, so that no request is sent twice,
// even by two workers at once. When it is full it starts again, which changes no result.
type memory struct {
	mu        sync.Mutex
	pairs     *pairs
	mostBytes int
	settled   chan struct{} // closed when some requests have come back, and then replaced
}

// pairs are all that a memory holds. A caller keeps to the ones that it began with.
type pairs struct {
	numbers map[string]uint32 // of entries, by notation
	places  map[uint64]uint32 // in answers, by the two entries' numbers
	answers []answer
	bytes   int // roughly, in all of those
}

func newPairs() *pairs { return &pairs{numbers: map[string]uint32{}, places: map[uint64]uint32{}} }

// An answer that is neither known nor awaited is for the next caller to ask for.
type answer struct {
	points         [2]float64
	known, awaited bool
}

func newMemory(mostBytes int) *memory {
	return &memory{pairs: newPairs(), mostBytes: mostBytes, settled: make(chan struct{})}
}

// A lookup is a request and the place of its answer.
type lookup struct {
	*request
	place uint32
}

// ask sets each request's points, and calls send for those that nobody has sent.
func (m *memory) ask(ctx context.Context, requests []request, send func(context.Context, []request) error) error {
	p, left := m.find(requests)
	for len(left) > 0 {
		mine, awaited, settled := m.claim(p, left)
		if left = awaited; len(mine) > 0 {
			sent := make([]request, len(mine))
			for i, l := range mine {
				sent[i] = *l.request
			}
			err := send(ctx, sent)
			if m.settle(p, mine, sent, err == nil); err != nil {
				return err
			}
		} else if len(left) > 0 {
			select {
			case <-settled:
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
	}
	return nil
}

// find gives each request the place of its answer, which may be new.
func (m *memory) find(requests []request) (*pairs, []lookup) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.pairs.bytes > m.mostBytes {
		m.pairs = newPairs()
	}
	const pairBytes = 50
	p, lookups := m.pairs, make([]lookup, len(requests))
	for i, r := range requests {
		key := uint64(p.number(r.a))<<32 | uint64(p.number(r.b))
		place, found := p.places[key]
		if !found {
			place = uint32(len(p.answers))
			p.places[key], p.answers, p.bytes = place, append(p.answers, answer{}), p.bytes+pairBytes
		}
		lookups[i] = lookup{&requests[i], place}
	}
	return p, lookups
}

func (p *pairs) number(e Entry) uint32 {
	const entryBytes = 60
	n, found := p.numbers[e.notation]
	if !found {
		n = uint32(len(p.numbers))
		p.numbers[e.notation], p.bytes = n, p.bytes+entryBytes+len(e.notation)
	}
	return n
}

// claim fills in the requests that it knows. It returns those that the caller must
// now send and settle, those that are already out, and when to ask again for them.
func (m *memory) claim(p *pairs, lookups []lookup) (mine, awaited []lookup, settled <-chan struct{}) {
	m.mu.Lock()
	defer m.mu.Unlock()
	mine = lookups[:0]
	for _, l := range lookups {
		switch a := &p.answers[l.place]; {
		case a.known:
			l.points = a.points
		case a.awaited:
			awaited = append(awaited, l)
		default:
			a.awaited, mine = true, append(mine, l)
		}
	}
	return mine, awaited, m.settled
}

// settle keeps the answers to claimed requests, or leaves them for another worker to send.
func (m *memory) settle(p *pairs, claimed []lookup, sent []request, answered bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i, l := range claimed {
		l.points, p.answers[l.place] = sent[i].points, answer{points: sent[i].points, known: answered}
	}
	close(m.settled)
	m.settled = make(chan struct{})
}
