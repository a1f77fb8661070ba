package script

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/contender/contender/games/blotto/internal/script/compile"
	"github.com/contender/contender/games/blotto/internal/script/sandbox"
	"github.com/contender/contender/games/blotto/internal/script/vector"
)

// A Shape describes the entries that a program will be given: Towns amounts,
// each from 0 to Soldiers, and whole unless Fractions.
type Shape struct {
	Towns, Soldiers int
	Fractions       bool
}

// An Entry is the soldiers sent to each town. A script sees an int for a whole
// amount and a float for any other.
type Entry struct {
	// Whole is each town's soldiers, rounded down.
	Whole []int32
	// Exact is each town's soldiers with their fractions. It is nil if all are whole.
	Exact []float64
}

func (e Entry) at(town int) float64 {
	if e.Exact != nil {
		return e.Exact[town]
	}
	return float64(e.Whole[town])
}

func (e Entry) String() string {
	parts := make([]string, len(e.Whole))
	for town := range parts {
		parts[town] = strconv.FormatFloat(e.at(town), 'f', -1, 64)
	}
	return strings.Join(parts, ",")
}

// list returns a new list, which the script may change.
func (e Entry) list() *starlark.List {
	items := make([]starlark.Value, len(e.Whole))
	for town := range items {
		if x := e.at(town); x == math.Floor(x) {
			items[town] = starlark.MakeInt(int(x))
		} else {
			items[town] = starlark.Float(x)
		}
	}
	return starlark.NewList(items)
}

// A Program is a script under the parameters in force. Many goroutines may use it at once.
type Program struct {
	file                  *sandbox.File
	shape                 Shape
	points, legal         *starlark.Function
	fastPoints, fastLegal fastPath
	// match gives both sides' points. It is made on first use, since it may fill a table.
	match     func() *vector.Program
	tabulated bool
}

// Compile runs the top level with every parameter held at the value given.
func (s *Script) Compile(parameters []Parameter, shape Shape) (*Program, error) {
	var names []string
	for _, p := range parameters {
		names = append(names, p.name)
	}
	globals, err := s.run(parameters, names)
	if err != nil {
		return nil, err
	}
	p := &Program{file: s.file, shape: shape}
	if p.points, err = s.function(globals, "points", []string{"me", "them"}, "score", "payoff", "my_points"); err != nil {
		return nil, err
	}
	if p.legal, err = s.function(globals, "legal", []string{"me"}, "is_legal", "valid", "is_valid", "allowed"); err != nil {
		return nil, err
	}
	p.compile(compile.NewScript(s.file, globals))
	return p, nil
}

// HasPoints reports whether the script defines points.
func (p *Program) HasPoints() bool { return p.points != nil }

// HasLegal reports whether the script defines legal.
func (p *Program) HasLegal() bool { return p.legal != nil }

// Points returns me's points against them, which are finite. It needs [Program.HasPoints].
func (p *Program) Points(me, them Entry) (float64, error) {
	if points := p.fastPoints.call(p.shape, me, them); points != compile.Unsettled {
		return points, nil
	}
	return p.interpretPoints(me, them)
}

func (p *Program) interpretPoints(me, them Entry) (float64, error) {
	value, _, err := p.file.Call(p.points, me.list(), them.list())
	if err == nil {
		// Adding 0 turns -0 into 0.
		if points, ok := starlark.AsFloat(value); ok && !math.IsNaN(points) && !math.IsInf(points, 0) {
			return points + 0, nil
		}
		err = p.wrongResult(p.points, "a finite number", value)
	}
	err.Cause += fmt.Sprintf(" (me = %v; them = %v)", me, them)
	return 0, err
}

func (p *Program) wrongResult(fn *starlark.Function, want string, got starlark.Value) *Error {
	mend := ""
	if got == starlark.None {
		mend = "; every way through it must end in a return"
	}
	return p.file.Errorf(int(fn.Position().Line), "%s must return %s, not %s%s", fn.Name(), want, sandbox.Describe(got), mend)
}

// Legal reports whether the script allows an entry, as it does if it defines
// no legal. A search should ask this, which is quicker than [Program.WhyIllegal].
func (p *Program) Legal(me Entry) (bool, error) {
	if allowed := p.fastLegal.call(p.shape, me); allowed != compile.Unsettled {
		return allowed == 1, nil
	}
	why, err := p.WhyIllegal(me)
	return why == "" && err == nil, err
}

// WhyIllegal returns the reason that the script refuses an entry, safe to print, or "" if it allows it.
func (p *Program) WhyIllegal(me Entry) (string, error) {
	if p.legal == nil {
		return "", nil
	}
	value, _, err := p.file.Call(p.legal, me.list())
	if err == nil {
		switch why, isString := value.(starlark.String); {
		case value == starlark.True:
			return "", nil
		case value == starlark.False || isString && strings.TrimSpace(string(why)) == "":
			return fmt.Sprintf("the script's legal (line %d) does not allow it", p.legal.Position().Line), nil
		case isString:
			return sandbox.Brief(string(why)), nil
		}
		err = p.wrongResult(p.legal, "True, False or a string that says why not", value)
	}
	err.Cause += fmt.Sprintf(" (me = %v)", me)
	return "", err
}
