package odds

import "github.com/contender/contender/internal/reuse"

// A visitor plays a turn for one cell of a row after another.
type visitor struct {
	source  []toss   // the row
	targets [][]toss // where its mass goes, by the number of b's hits
	stride  int      // the length of their strips
	// lingers is whether a visit plays all later turns that are spent in the cell, because every shot has missed.
	lingers    bool
	growth     float64 // of all mass in a turn
	negligible float64

	fired   []span // for each block, the columns of the row in which it has fired
	dropped quad   // the mass given up on, in a separate sum for each lane

	// These lines hold a cell's mass before and after it moves, for each
	// side of the coin, and the share of it that will move in this cell again.
	arrived, firing [2][]float64
	idle            []float64
}

func (v *visitor) prepare(blocks int) {
	width := blocks * lanes
	v.fired, v.idle = reuse.Zeros(v.fired, blocks), reuse.Zeros(v.idle, width)
	for coin := range 2 {
		v.arrived[coin], v.firing[coin] = reuse.Zeros(v.arrived[coin], width), reuse.Zeros(v.firing[coin], width+1)
	}
}

// plainVisit plays a turn for some blocks of column j: it lands a's volley, moves
// the ships, and fires b's next one. It lowers pace to the expected hits of any
// state that fires, and returns the blocks of those.
func (v *visitor) plainVisit(j int, blocks span, a, b *volley, d *drift, pace *quad) (fired span) {
	for block := blocks.lo; block < blocks.hi; block++ {
		v.collect(j, block, a, b)
	}
	for coin := range 2 {
		v.move(span{blocks.lo * lanes, blocks.hi * lanes}, coin, d)
	}
	fired = nowhere
	for block := d.reach[blocks.lo].lo; block < d.reach[blocks.hi-1].hi; block++ {
		if v.fire(j, block, a, b, pace) {
			fired, v.fired[block] = fired.union(only(block)), v.fired[block].union(only(j))
		}
	}
	return fired
}

// collect gathers the mass that a's hits bring to column j.
func (v *visitor) collect(j, block int, a, b *volley) {
	// Arrays would be summed in memory.
	var h0, h1, h2, h3, t0, t1, t2, t3 float64
	most := min(a.weapons, j)
	from, chances, line := v.source[block*v.stride+j-most:][:most+1], a.hits[block*lanes:], len(v.idle)
	for k := range from {
		h, t, p := &from[k][0], &from[k][1], (*quad)(chances[(most-k)*line:][:lanes])
		h0, t0 = h0+float64(h[0]*p[0]), t0+float64(t[0]*p[0])
		h1, t1 = h1+float64(h[1]*p[1]), t1+float64(t[1]*p[1])
		h2, t2 = h2+float64(h[2]*p[2]), t2+float64(t[2]*p[2])
		h3, t3 = h3+float64(h[3]*p[3]), t3+float64(t[3]*p[3])
	}
	*quadOf(v.arrived[0], block), *quadOf(v.arrived[1], block) = quad{h0, h1, h2, h3}, quad{t0, t1, t2, t3}
	if idle := quadOf(v.idle, block); v.lingers {
		for lane, miss := range quadOf(a.hits, block) {
			idle[lane] = miss * quadOf(b.hits, block)[lane] * v.growth
		}
	} else {
		*idle = quad{}
	}
}

// move takes the mass that has arrived at some ranges to those at which it fires.
// What is idle drifts on until it rests, and the turns at rest are a geometric series.
func (v *visitor) move(ranges span, coin int, d *drift) {
	arrived, firing, rest := v.arrived[coin], v.firing[coin], d.rest[coin]
	glide := func(first, steps, step int) {
		sum, last := 0.0, -1
		for r := first; steps > 0; r, steps = r+step, steps-1 {
			to := int(d.to[r][coin])
			if to != last {
				sum, last = 0, to
			}
			sum += arrived[r] + float64(firing[r]*v.idle[r])
			firing[to] = sum
		}
	}
	glide(ranges.lo, min(ranges.hi, rest.lo)-ranges.lo, 1)
	if top := rest.hi - 1; top < ranges.hi { // the one range that may be reached from both sides
		arrived[top], firing[top] = arrived[top]+firing[top], 0
		glide(ranges.hi-1, ranges.hi-max(ranges.lo, rest.hi), -1)
	}

	for r := max(ranges.lo, rest.lo); r < min(ranges.hi, rest.hi); r++ {
		mass, idle := arrived[r]+firing[r], v.idle[r]
		if idle >= 1 {
			// The series has no sum. Unless no shot can ever hit, which
			// is a draw, nothing says whether these fights end in time.
			if idle < v.growth {
				v.dropped[0] += mass
			}
			mass, idle = 0, 0
		}
		firing[r] = mass * (1 / (1 - idle))
	}
}

// fire drops what is negligible of a block, lands b's volley on the rest, and reports whether there was any.
func (v *visitor) fire(j, block int, a, b *volley, pace *quad) (fired bool) {
	var mass toss
	heads, tails := quadOf(v.firing[0], block), quadOf(v.firing[1], block)
	for lane := range lanes {
		if both := heads[lane] + tails[lane]; both < v.negligible {
			v.dropped[lane] += both
			continue
		}
		mass[0][lane], mass[1][lane], fired = heads[lane]*v.growth, tails[lane]*v.growth, true
		pace[lane] = min(pace[lane], a.mean[block*lanes+lane]+b.mean[block*lanes+lane])
	}
	*heads, *tails = quad{}, quad{}
	if fired {
		for hits, target := range v.targets[:b.weapons+1] {
			target[block*v.stride+j].addProduct(&mass, quadOf(b.hits, hits*len(v.fired)+block))
		}
	}
	return fired
}
