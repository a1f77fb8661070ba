package odds

// An armament holds a ship's volleys at each amount of damage, for exact odds.
type armament struct {
	size, shields int
	// driveless is the damage that takes the last drive.
	driveless int
	// volleys has one for each amount of damage beyond the shields.
	volleys []volley
	numbers []float64 // their memory
}

// A volley has a line for each number of hits, and in it a chance for each range.
type volley struct {
	exactly, atLeast []float64
	weapons, drives  int
}

func (v *volley) canWin() bool { return v.weapons > 0 && v.drives > 0 }

func (a *armament) volley(damage int) *volley { return &a.volleys[max(damage-a.shields, 0)] }

// armamentSize returns the count of numbers in the armament of so many weapons.
func armamentSize(weapons, ranges int) int {
	return (weapons + 1) * (weapons + 2) * ranges
}

// compile works from the back of the hull, adding a shot for each weapon.
func (a *armament) compile(rules *Rules, ship Ship, ranges span) {
	width := ranges.hi - ranges.lo
	a.size, a.shields, a.driveless = ship.size(), ship.Shields, 0
	a.volleys = resized(a.volleys, len(ship.Core)+1)
	a.numbers = resized(a.numbers, armamentSize(rules.weapons(ship), width))
	free := a.numbers
	newVolley := func(weapons, drives int) volley {
		n := (weapons + 1) * width
		v := volley{free[:n], free[n : 2*n], weapons, drives}
		free = free[2*n:]
		return v
	}

	v := newVolley(0, 0)
	for r := range width {
		v.exactly[r], v.atLeast[r] = 1, 1
	}
	a.volleys[len(ship.Core)] = v
	for i := len(ship.Core) - 1; i >= 0; i-- {
		if ship.Core[i] == rules.Drive {
			v.drives++
			a.driveless = max(a.driveless, ship.Shields+i+1)
		} else {
			fewer := v
			v = newVolley(v.weapons+1, v.drives)
			for r := range width {
				v.extend(&fewer, rules.HitChance(ship.Core[i], ranges.lo+r), r, width)
			}
		}
		a.volleys[i] = v
	}
}

// extend fills in range r from the volley that lacks one shot, whose chance is p.
func (v *volley) extend(fewer *volley, p float64, r, width int) {
	tail, missed := 0.0, 0.0
	for k := v.weapons*width + r; k >= width; k -= width {
		without := fewer.exactly[k-width]
		v.exactly[k] = missed + float64(without*p)
		tail += v.exactly[k]
		v.atLeast[k] = tail
		missed = float64(without * (1 - p))
	}
	v.exactly[r], v.atLeast[r] = missed, 1
}
