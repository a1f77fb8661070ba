package sandbox

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const (
	// MaxSteps bounds the top level, and each call. An item or a byte that is
	// built or visited is a step too, so it bounds memory as well. It trades the
	// largest table that a script can build against the wait for a refusal.
	MaxSteps = 5_000_000
	// maxBits bounds a whole number, so that arithmetic takes about one step's time.
	maxBits = 4096
	// maxDepth bounds calls within calls, and lists within lists.
	maxDepth = 1000
	// dictSteps is charged for each key of a dict or set, which takes far more memory than a list's item.
	dictSteps = 8
)

var (
	errSteps = fmt.Errorf("this takes more than %d steps; is a loop endless, or a list, string or range huge?", MaxSteps)
	errBits  = fmt.Errorf("this number is too large; a whole number may have at most %d bits", maxBits)
	errDepth = fmt.Errorf("calls are nested more than %d deep; is a recursion endless?", maxDepth)
)

// NewThread returns a thread that prints nothing and stops at the limits.
func NewThread() *starlark.Thread {
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}, OnMaxSteps: checkLimits}
	thread.SetMaxExecutionSteps(maxDepth)
	return thread
}

func checkLimits(thread *starlark.Thread) {
	if thread.Steps > MaxSteps {
		thread.Cancel(errSteps.Error())
	} else if thread.CallStackDepth() > maxDepth {
		thread.Cancel(errDepth.Error())
	}
	thread.SetMaxExecutionSteps(thread.Steps + maxDepth)
}

func charge(thread *starlark.Thread, steps int) error {
	if thread.Steps += uint64(min(steps, MaxSteps+1)); thread.Steps > MaxSteps {
		return errSteps
	}
	return nil
}

// Size counts the items and bytes that visiting all of a value would meet. It gives up once past MaxSteps.
func Size(value starlark.Value) int { return addSize(0, value, 0) }

func addSize(total int, value starlark.Value, depth int) int {
	if total > MaxSteps || depth > maxDepth {
		return MaxSteps + 1
	}
	total++
	switch v := value.(type) {
	case nil, starlark.Float, starlark.Bool:
	case starlark.Int:
		total += bits(v) / 64
	case starlark.String:
		total += len(v)
	case starlark.Bytes:
		total += len(v)
	case starlark.Indexable:
		if v.Type() == "range" {
			return total + length(v)
		}
		for i := 0; i < v.Len() && total <= MaxSteps; i++ {
			total = addSize(total, v.Index(i), depth+1)
		}
	case *starlark.Dict:
		for key, item := range v.Entries() {
			total = addSize(addSize(total+dictSteps, key, depth+1), item, depth+1)
		}
	case starlark.Iterable:
		for item := range starlark.Elements(v) {
			total = addSize(total+dictSteps, item, depth+1)
		}
	}
	return total
}

// length is a value's length, from 0 to just past MaxSteps.
func length(value starlark.Value) int {
	n := starlark.Len(value)
	if n < 0 && value.Type() == "range" { // its length overflowed
		return MaxSteps + 1
	}
	return min(max(n, 0), MaxSteps+1)
}

// bits returns a whole number's length in bits, or 0 if it fits in 64.
func bits(n starlark.Int) int {
	if _, small := n.Int64(); small {
		return 0
	}
	return n.BigInt().BitLen()
}

// checked refuses a result that is too large a number.
func checked(value starlark.Value, err error) (starlark.Value, error) {
	if n, ok := value.(starlark.Int); ok && bits(n) > maxBits {
		return nil, errBits
	}
	return value, err
}

// number returns 1 for True and 0 for False, as Python counts them, and any other value as it is.
func number(value starlark.Value) starlark.Value {
	switch value {
	case starlark.True:
		return starlark.MakeInt(1)
	case starlark.False:
		return starlark.MakeInt(0)
	}
	return value
}

// Binary applies any operator but "and" and "or", and charges for the work.
func Binary(thread *starlark.Thread, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if op != syntax.IN && op != syntax.NOT_IN && (op != syntax.PERCENT || x.Type() != "string") {
		_, left := x.(starlark.Bool)
		_, right := y.(starlark.Bool)
		if left && right && (op == syntax.AMP || op == syntax.PIPE || op == syntax.CIRCUMFLEX) {
			bit, err := starlark.Binary(op, number(x), number(y))
			return bit.Truth(), err
		}
		if left || right {
			x, y = number(x), number(y)
		}
	}
	if err := charge(thread, binarySteps(op, x, y)); err != nil {
		return nil, err
	}
	switch op {
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		holds, err := starlark.Compare(op, x, y)
		return starlark.Bool(holds), err
	}
	return checked(starlark.Binary(op, x, y))
}

func binarySteps(op syntax.Token, x, y starlark.Value) int {
	switch op {
	case syntax.STAR:
		if _, ok := x.(starlark.Int); ok {
			x, y = y, x
		}
		if times, ok := y.(starlark.Int); ok && starlark.Len(x) > 0 {
			return int(min(max(float64(times.Float()), 0)*float64(Size(x)), MaxSteps+1))
		}
	case syntax.IN, syntax.NOT_IN:
		if kind := y.Type(); kind == "dict" || kind == "set" || kind == "range" {
			return Size(x)
		}
	case syntax.PERCENT:
		if format, ok := x.(starlark.String); ok {
			return len(format) + product(strings.Count(string(format), "%"), Size(y))
		}
	}
	return Size(x) + Size(y)
}

func product(a, b int) int { return int(math.Min(float64(a)*float64(b), MaxSteps+1)) }

// update applies an operator such as +=, which changes a list or dict in place.
func update(thread *starlark.Thread, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	var name string
	if _, ok := x.(*starlark.List); ok && op == syntax.PLUS {
		name = "extend"
		if _, ok := y.(starlark.Iterable); !ok {
			return nil, errors.New("only a list can be added to a list; write append to add one item")
		}
	} else if _, ok := x.(*starlark.Dict); ok && op == syntax.PIPE {
		name = "update"
	} else {
		return Binary(thread, op, x, y)
	}
	method, err := Attribute(x, name)
	if err == nil {
		_, err = starlark.Call(thread, method, starlark.Tuple{y}, nil)
	}
	return x, err
}

// metered returns one of Starlark's own functions or methods, charging first for what it will visit and build.
func metered(plain *starlark.Builtin) *starlark.Builtin {
	return starlark.NewBuiltin(plain.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if err := charge(thread, callSteps(plain, args, kwargs)); err != nil {
			return nil, err
		}
		return checked(plain.CallInternal(thread, args, kwargs))
	}).BindReceiver(plain.Receiver())
}

func callSteps(plain *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) int {
	name, receiver := plain.Name(), plain.Receiver()
	switch name {
	case "len", "range", "bool", "type", "append":
		return 0
	}
	given := Size(args)
	for _, pair := range kwargs {
		given += Size(pair)
	}
	switch name {
	case "get", "setdefault", "add", "discard", "extend", "update":
		return given
	case "pop":
		if len(args) == 0 || receiver.Type() == "dict" {
			return given
		}
	case "int": // Reading digits takes quadratic time.
		return product(given, 1+given/1000)
	case "sorted", "set", "dict", "enumerate", "zip":
		return product(given, dictSteps)
	case "join":
		if len(args) == 1 {
			return given + product(Size(receiver), max(length(args[0]), given/dictSteps))
		}
	case "format", "replace":
		return product(Size(receiver), given)
	}
	return given + Size(receiver)
}
