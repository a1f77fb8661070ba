package sunburn

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
)

// Rules are Sunburn's parameters. At range r a weapon hits with probability
// base + slope·(r−1), held within 0 and 1.
type Rules struct {
	Slots          int     `rule:"slots" help:"letters in a gene"`
	ShieldFactor   int     `rule:"shield_factor" help:"shields that a generator puts at the front"`
	TurnLimit      int     `rule:"turn_limit" help:"turns after which a fight is a draw"`
	MaxRange       int     `rule:"max_range" help:"the longest range that a ship may prefer"`
	RangeMean      float64 `rule:"range_mean" help:"mean of the starting range"`
	RangeDeviation float64 `rule:"range_deviation" help:"standard deviation of the starting range"`
	GunBase        float64 `rule:"gun_base" help:"a gun's chance to hit at range 1"`
	GunSlope       float64 `rule:"gun_slope" help:"what each step of range adds to it"`
	LaserBase      float64 `rule:"laser_base" help:"a laser's chance to hit at range 1"`
	LaserSlope     float64 `rule:"laser_slope" help:"what each step of range adds to it"`
	MissileBase    float64 `rule:"missile_base" help:"a missile's chance to hit at range 1"`
	MissileSlope   float64 `rule:"missile_slope" help:"what each step of range adds to it"`
}

// DefaultRules returns the "tournament" rule set.
func DefaultRules() Rules {
	return Rules{
		Slots: 20, ShieldFactor: 3, TurnLimit: 100,
		MaxRange: 20, RangeMean: 16.2, RangeDeviation: 2,
		GunBase: 0.9, GunSlope: -1.0 / 38,
		LaserBase:   0.35,
		MissileBase: 0.1, MissileSlope: 1.0 / 38,
	}
}

// BookRules returns the "book" rule set: guns are weaker, and every fight starts at range 20.
func BookRules() Rules {
	rules := DefaultRules()
	rules.GunBase, rules.RangeMean, rules.RangeDeviation = 0.6, 20, 0
	return rules
}

func ruleSets() []games.RuleSet[Rules] {
	return []games.RuleSet[Rules]{{Name: "tournament", Rules: DefaultRules()}, {Name: "book", Rules: BookRules()}}
}

func (r Rules) check() error {
	// A curve may start far outside 0 to 1, so as to rise or fall late.
	const curve = limit.Range
	return cmp.Or(
		limit.Check("slots", r.Slots, 1, limit.Slots),
		limit.Check("shield_factor", r.ShieldFactor, 0, limit.ShieldFactor),
		limit.Check("turn_limit", r.TurnLimit, 1, limit.Turns),
		limit.Check("max_range", r.MaxRange, 1, limit.Range),
		checkReal("range_mean", r.RangeMean, 0, limit.Range),
		checkReal("range_deviation", r.RangeDeviation, 0, limit.Range),
		checkReal("gun_base", r.GunBase, -curve, curve),
		checkReal("gun_slope", r.GunSlope, -curve, curve),
		checkReal("laser_base", r.LaserBase, -curve, curve),
		checkReal("laser_slope", r.LaserSlope, -curve, curve),
		checkReal("missile_base", r.MissileBase, -curve, curve),
		checkReal("missile_slope", r.MissileSlope, -curve, curve),
	)
}

func checkReal(what string, x, least, most float64) error {
	if !(x >= least && x <= most) {
		return fmt.Errorf("%s must be from %g to %g, not %g", what, least, most, x)
	}
	return nil
}

// admit fails for a ship that these rules do not allow.
func (r *Rules) admit(ship *Ship) {
	if int(ship.slots) != r.Slots || int(ship.wants) > r.MaxRange {
		games.Fail(errors.New("sunburn: a ship is the zero value, or was made under rules with other slots or a longer max_range"))
	}
}

// chance returns the probability that a system hits at a range.
func (r *Rules) chance(s system, at int) float64 {
	var base, slope float64
	switch s {
	case gun:
		base, slope = r.GunBase, r.GunSlope
	case laser:
		base, slope = r.LaserBase, r.LaserSlope
	case missile:
		base, slope = r.MissileBase, r.MissileSlope
	}
	p := base + float64(slope*float64(at-1))
	switch {
	case p < 0:
		return 0
	case p > 1:
		return 1
	}
	return p
}
