package program

import (
	"context"
	"math"
	"sync"
)

// mostRememberedBytes hold about five million pairs.
const mostRememberedBytes = 256 << 20

// A memory keeps the answers of a program without luck, so that no request is sent twice,
// even by two workers at once. When it is full it starts again, which changes no result.
type memory struct {
	mu         sync.Mutex
	numbers    map[string]uint32     // of entries, by notation
	points     map[uint64][2]float64 // by the two entries' numbers; NaN while a request is out
	bytes      int                   // roughly, in those maps
	mostBytes  int
	nextSettle chan struct{} // closed when some requests have come back
}

func newMemory(mostBytes int) *memory {
	return &memory{numbers: map[string]uint32{}, points: map[uint64][2]float64{}, mostBytes: mostBytes, nextSettle: make(chan struct{})}
}

// ask sets each request's points, and calls send for those that nobody has sent.
func (m *memory) ask(ctx context.Context, requests []request, send func(context.Context, []request) error) error {
	left := make([]*request, len(requests))
	for i := range requests {
		left[i] = &requests[i]
	}
	for len(left) > 0 {
		mine, awaited, settled := m.claim(left)
		if left = awaited; len(mine) > 0 {
			sent := make([]request, len(mine))
			for i, r := range mine {
				sent[i] = *r
			}
			err := send(ctx, sent)
			if m.settle(sent, err == nil); err != nil {
				return err
			}
			for i, r := range mine {
				r.points = sent[i].points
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

// claim fills in the requests that it knows. It returns those that the caller must
// now send and settle, those that are already out, and when to ask again for them.
func (m *memory) claim(requests []*request) (mine, awaited []*request, settled <-chan struct{}) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bytes > m.mostBytes {
		m.numbers, m.points, m.bytes = map[string]uint32{}, map[uint64][2]float64{}, 0
	}
	const pairBytes = 50
	for _, r := range requests {
		key := m.key(r)
		switch points, known := m.points[key]; {
		case !known:
			m.points[key], m.bytes = [2]float64{math.NaN()}, m.bytes+pairBytes
			mine = append(mine, r)
		case math.IsNaN(points[0]):
			awaited = append(awaited, r)
		default:
			r.points = points
		}
	}
	return mine, awaited, m.nextSettle
}

// settle keeps the answers to claimed requests, or leaves them for another worker to send.
func (m *memory) settle(requests []request, answered bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range requests {
		if r := &requests[i]; answered {
			m.points[m.key(r)] = r.points
		} else {
			delete(m.points, m.key(r))
		}
	}
	close(m.nextSettle)
	m.nextSettle = make(chan struct{})
}

func (m *memory) key(r *request) uint64 { return uint64(m.number(r.a))<<32 | uint64(m.number(r.b)) }

func (m *memory) number(e Entry) uint32 {
	const entryBytes = 60
	n, known := m.numbers[e.notation]
	if !known {
		n = uint32(len(m.numbers))
		m.numbers[e.notation], m.bytes = n, m.bytes+entryBytes+len(e.notation)
	}
	return n
}
