package vector

import (
	"math"
	"slices"
	"sync"
)

// Lanes is how many sets of inputs run at once. More would spread the cost of
// reading an instruction further, but push the registers out of the nearest cache.
const Lanes = 64

// A Block is one register: a number for each lane.
type Block [Lanes]float64

// An instruction sets one register from up to three. The kernel relies on this layout.
type instruction struct {
	op           op
	out, a, b, c int32
}

// A Program computes some nodes from the inputs. Many goroutines may use it at once.
type Program struct {
	code []instruction
	// nodes has each instruction's node, for its table or function.
	nodes []*Node
	// start is the registers before a run: room for the inputs, constants, and room for the rest.
	start         []float64
	outputs       []int32
	blocks, alone sync.Pool
}

// needed returns the nodes that the outputs depend on, each after its operands.
func needed(outputs ...*Node) []*Node {
	seen := map[*Node]bool{nil: true}
	var nodes []*Node
	for todo := slices.Clone(outputs); len(todo) > 0; {
		n := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; !seen[n] {
			seen[n] = true
			nodes = append(nodes, n)
			_, operands := n.lowered()
			todo = append(todo, operands[:]...)
		}
	}
	slices.SortFunc(nodes, func(a, b *Node) int { return a.id - b.id })
	return nodes
}

// lowered returns the instruction for a node, which may do the work of two. "a and not b" is b < a.
func (n *Node) lowered() (op, [3]*Node) {
	switch {
	case n.op == opSelect && n.b.op == opAdd && n.b.a == n.c:
		return opAddIf, [3]*Node{n.c, n.a, n.b.b}
	case n.op == opSelect && n.b.op == opAdd && n.b.b == n.c:
		return opAddIf, [3]*Node{n.c, n.a, n.b.a}
	case n.op == opMin && n.truth && n.b.op == opNot:
		return opLess, [3]*Node{n.b.a, n.a}
	case n.op == opMin && n.truth && n.a.op == opNot:
		return opLess, [3]*Node{n.a.a, n.b}
	}
	return n.op, [3]*Node{n.a, n.b, n.c}
}

// NewProgram returns the program for some outputs, given how many inputs there are.
func NewProgram(inputs int, outputs ...*Node) *Program {
	p := &Program{start: make([]float64, inputs)}
	register, uses := map[*Node]int32{}, map[*Node]int{}
	for _, n := range outputs {
		uses[n]++
	}
	for _, n := range needed(outputs...) {
		switch op, operands := n.lowered(); op {
		case opInput:
			register[n] = int32(n.bits)
		case opConstant:
			register[n] = int32(len(p.start))
			p.start = append(p.start, n.Lo)
		default:
			p.nodes = append(p.nodes, n)
			for _, operand := range operands {
				uses[operand]++
			}
		}
	}
	fixed := int32(len(p.start))
	var free []int32
	for _, n := range p.nodes {
		op, operands := n.lowered()
		for _, operand := range operands {
			if uses[operand]--; uses[operand] == 0 && register[operand] >= fixed {
				free = append(free, register[operand])
			}
		}
		if len(free) == 0 {
			free, p.start = append(free, int32(len(p.start))), append(p.start, 0)
		}
		register[n], free = free[len(free)-1], free[:len(free)-1]
		p.code = append(p.code, instruction{op, register[n], register[operands[0]], register[operands[1]], register[operands[2]]})
	}
	for _, n := range outputs {
		p.outputs = append(p.outputs, register[n])
	}
	return p
}

// Nanoseconds states the cost of one lane of [Program.Run], and of [Program.One], as measured on a CPU with AVX2.
func (p *Program) Nanoseconds() (lane, one float64) {
	var hundredths, calls int
	for _, in := range p.code {
		switch in.op {
		case opCall:
			calls++
		case opLookup:
			hundredths += 120
		case opDiv, opSqrt, opDigit:
			hundredths += 40
		default:
			hundredths += 15
		}
	}
	return float64(hundredths)/100 + float64(100*calls), float64(60 + 4*len(p.code) + 100*calls)
}

// One returns the first output for the one set of inputs that fill writes.
func (p *Program) One(fill func(inputs []float64)) float64 {
	held, _ := p.alone.Get().(*[]float64)
	if held == nil {
		held = new(slices.Clone(p.start))
	}
	r := *held
	fill(r)
	for i, in := range p.code {
		switch in.op {
		case opLookup:
			r[in.out] = lookup(p.nodes[i].table, r[in.a])
		case opCall:
			r[in.out] = p.nodes[i].apply(r[in.a], r[in.b])
		default:
			r[in.out] = apply(in.op, r[in.a], r[in.b], r[in.c])
		}
	}
	result := r[p.outputs[0]]
	p.alone.Put(held)
	return result
}

// Registers are one goroutine's room to run a program. The inputs come first, and a run leaves them as they are.
type Registers struct{ Blocks []Block }

// Borrow returns registers, to be given back with [Program.Return].
func (p *Program) Borrow() *Registers {
	if r, ok := p.blocks.Get().(*Registers); ok {
		return r
	}
	r := &Registers{make([]Block, len(p.start))}
	for i, x := range p.start {
		r.Blocks[i].Fill(x)
	}
	return r
}

// Return takes back borrowed registers.
func (p *Program) Return(r *Registers) { p.blocks.Put(r) }

// Output returns the register that holds an output after a run.
func (p *Program) Output(r *Registers, output int) *Block { return &r.Blocks[p.outputs[output]] }

// Fill sets every lane.
func (b *Block) Fill(x float64) {
	for i := 0; i < Lanes; i += 4 {
		b[i], b[i+1], b[i+2], b[i+3] = x, x, x, x
	}
}

// Run computes the outputs in every lane.
func (p *Program) Run(r *Registers) {
	for i := 0; i < len(p.code); i++ {
		if i += run(p.code[i:], r.Blocks); i == len(p.code) {
			break
		}
		in, n := p.code[i], p.nodes[i]
		out, a, b := &r.Blocks[in.out], &r.Blocks[in.a], &r.Blocks[in.b]
		if table := n.table; in.op == opLookup {
			for lane := range out {
				out[lane] = lookup(table, a[lane])
			}
			continue
		}
		for lane := range out {
			out[lane] = n.apply(a[lane], b[lane])
		}
	}
}

func lookup(table []float64, index float64) float64 {
	if i := uint(int(index)); i < uint(len(table)) {
		return table[i]
	}
	return 0
}

func truth(holds bool) float64 {
	var n int
	if holds {
		n = 1
	}
	return float64(n)
}

// choose has no branch, which a CPU would often guess wrong.
func choose(holds bool, a, b float64) float64 {
	x, y := math.Float64bits(a), math.Float64bits(b)
	if holds {
		y = x
	}
	return math.Float64frombits(y)
}

// apply says what each of the kernel's instructions means.
func apply(op op, a, b, c float64) float64 {
	switch op {
	case opSelect:
		return choose(a != 0, b, c)
	case opAdd:
		return a + b
	case opAddIf:
		return a + choose(b != 0, c, 0)
	case opLess:
		return truth(a < b)
	case opScale:
		return math.Floor(float64((a + c) * b))
	case opMin:
		return choose(a < b, a, b)
	case opMax:
		return choose(a > b, a, b)
	case opSub:
		return a - b
	case opEqual:
		return truth(a == b)
	case opNot:
		return 1 - a
	case opMul:
		return float64(a * b)
	case opDiv:
		return a / b
	case opFloor:
		return math.Floor(a)
	case opSqrt:
		return math.Sqrt(a)
	case opWild:
		return truth(!(math.Abs(a) <= tame))
	}
	return a + a + a + truth(c < b) + truth(c <= b)
}

// plainRun runs instructions up to the first lookup or call, and returns how
// many that was. The commonest have loops of their own, for CPUs without the kernel.
func plainRun(code []instruction, registers []Block) int {
	for done, in := range code {
		out, a, b, c := &registers[in.out], &registers[in.a], &registers[in.b], &registers[in.c]
		switch in.op {
		case opLookup, opCall:
			return done
		case opSelect:
			for i := range out {
				out[i] = choose(a[i] != 0, b[i], c[i])
			}
		case opAdd:
			for i := range out {
				out[i] = a[i] + b[i]
			}
		case opAddIf:
			for i := range out {
				out[i] = a[i] + choose(b[i] != 0, c[i], 0)
			}
		case opLess:
			for i := range out {
				out[i] = truth(a[i] < b[i])
			}
		default:
			for i := range out {
				out[i] = apply(in.op, a[i], b[i], c[i])
			}
		}
	}
	return len(code)
}
