package odds

// A row holds the mass of the states in which ship a has taken some number of hits.
// It has a strip for each block of ranges, and in that a column for each number of
// hits on ship b. In the last column in use, b is destroyed.
type row struct {
	tosses []toss
	// columns bounds the mass in each strip. It never takes in the last column, which is zero unless it reaches up to it.
	columns []span
	stride  int // the length of a strip
}

func (r *row) strip(block int) []toss { return r.tosses[block*r.stride:][:r.stride] }

// before returns the mass in the columns before end.
func (r *row) before(end int) (sum float64) {
	for block, columns := range r.columns {
		for j := columns.lo; j < min(columns.hi, end); j++ {
			sum += r.strip(block)[j].sum()
		}
	}
	return sum
}

// kills returns the mass that is in the last column once a volley has landed.
func (r *row) kills(v *volley, last int) (sum float64) {
	for block, columns := range r.columns {
		if columns.empty() || columns.hi+v.weapons < last {
			continue
		}
		var m0, m1, m2, m3 float64 // the mass that so many hits are enough for
		strip := r.strip(block)
		for hits := range v.weapons + 1 {
			if hits <= last {
				t := &strip[last-hits]
				m0, m1, m2, m3 = m0+(t[0][0]+t[1][0]), m1+(t[0][1]+t[1][1]), m2+(t[0][2]+t[1][2]), m3+(t[0][3]+t[1][3])
			}
			p := quadOf(v.hits, hits*len(r.columns)+block)
			sum += (float64(m0*p[0]) + float64(m1*p[1])) + (float64(m2*p[2]) + float64(m3*p[3]))
		}
	}
	return sum
}

// plainShoot lands one shot, which has a chance for each range, on all of the
// mass before the last column. It returns the number of tosses shot at.
func (r *row) plainShoot(chances []float64, last int) (count int) {
	for block, columns := range r.columns {
		if columns.empty() {
			continue
		}
		strip, hit := r.strip(block)[columns.lo:columns.hi+1], quadOf(chances, block)
		miss := quad{1 - hit[0], 1 - hit[1], 1 - hit[2], 1 - hit[3]}
		for j := len(strip) - 2; j >= 0; j-- {
			mass := strip[j]
			strip[j] = toss{}
			strip[j].addProduct(&mass, &miss)
			strip[j+1].addProduct(&mass, hit)
		}
		r.columns[block].hi = min(columns.hi+1, last)
		count += columns.hi - columns.lo
	}
	return count
}
