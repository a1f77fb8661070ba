package odds

import "github.com/contender/contender/internal/reuse"

// An armament holds a ship's volleys at each amount of damage.
type armament struct {
	size, shields int
	// driveless is the damage that takes the last drive.
	driveless int
	// volleys has one for each amount of damage beyond the shields.
	volleys []volley
	numbers []float64 // their memory
}

// A volley is what a ship can do in a turn. It is made of lines, which have a number for each range.
type volley struct {
	hits            []float64 // a line for each number of hits: its chance
	mean            []float64 // the expected number of hits
	front           []float64 // the chance that the foremost weapon hits
	weapons, drives int
}

func (v *volley) canWin() bool { return v.weapons > 0 && v.drives > 0 }

func (v *volley) exactly(hits int) []float64 { return v.hits[hits*len(v.mean):][:len(v.mean)] }

func (a *armament) volley(damage int) *volley { return &a.volleys[max(damage-a.shields, 0)] }

// armamentLines returns the number of lines in the armament of so many weapons.
func armamentLines(weapons int) int { return (weapons + 1) * (weapons + 6) / 2 }

// compile works from the back of the hull, adding a shot for each weapon.
func (a *armament) compile(rules *Rules, ship Ship, nearest, width int) {
	a.size, a.shields, a.driveless = ship.size(), ship.Shields, 0
	a.volleys = reuse.Zeros(a.volleys, len(ship.Core)+1)
	a.numbers = reuse.Zeros(a.numbers, armamentLines(rules.weapons(ship))*width)
	free := a.numbers
	take := func(lines int) (taken []float64) {
		taken, free = free[:lines*width], free[lines*width:]
		return taken
	}

	v := volley{reuse.Filled(take(1), width, 1), take(1), take(1), 0, 0}
	a.volleys[len(ship.Core)] = v
	for i := len(ship.Core) - 1; i >= 0; i-- {
		if ship.Core[i] == rules.Drive {
			v.drives++
			a.driveless = max(a.driveless, ship.Shields+i+1)
		} else {
			fewer := v
			v = volley{take(v.weapons + 2), take(1), take(1), v.weapons + 1, v.drives}
			for r := range width {
				v.extend(&fewer, rules.HitChance(ship.Core[i], nearest+r), r)
			}
		}
		a.volleys[i] = v
	}
}

// extend fills in range r from the volley that lacks one shot, whose chance is p.
func (v *volley) extend(fewer *volley, p float64, r int) {
	v.front[r], v.mean[r] = p, fewer.mean[r]+p
	hits, without, width := v.hits, fewer.hits, len(v.mean)
	hit := 0.0
	for ; r < len(without); r += width {
		hits[r] = hit + float64(without[r]*(1-p))
		hit = float64(without[r] * p)
	}
	hits[r] = hit
}
