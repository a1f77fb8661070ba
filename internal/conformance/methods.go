package conformance

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/contender/contender/games"
)

// This file finds methods that were meant as capabilities but are not seen as
// such, a slip that the compiler cannot catch and that otherwise fails silently.

// capabilities lists the optional interfaces of a game.
func capabilities[E any]() []reflect.Type {
	list := []reflect.Type{
		reflect.TypeFor[games.Describer](), reflect.TypeFor[games.CostModeller[E]](), reflect.TypeFor[games.CrowdModeller[E]](), reflect.TypeFor[io.Closer](),
		// The parts of a cost model, which games.CapabilitiesOf also takes one by one.
		reflect.TypeFor[interface{ Gambles(E) bool }](),
		reflect.TypeFor[interface{ Thinking(E, int) float64 }](),
		reflect.TypeFor[interface{ Methods() (string, string) }](),
		reflect.TypeFor[interface{ Prepare(a, b E) []func() }](),
	}
	for field := range reflect.TypeFor[games.Capabilities[E]]().Fields() {
		if field.IsExported() && field.Type.Kind() == reflect.Interface {
			list = append(list, field.Type)
		}
	}
	return list
}

// ownType returns the type that the game's author wrote.
func (s subject[E]) ownType() reflect.Type {
	game := reflect.ValueOf(s.game.Breeder)
	if !s.game.Breeds && game.Kind() == reflect.Struct && game.Type().PkgPath() == reflect.TypeFor[games.Info]().PkgPath() {
		game = game.FieldByName("Game").Elem() // inside the stand-in for a Breeder
	}
	return game.Type()
}

func (s subject[E]) checkMethods() error {
	game, improver := s.ownType(), reflect.TypeFor[games.Improver[E]]()
	var slips []error
	for _, capability := range capabilities[E]() {
		slips = append(slips, missedCapability[E](game, capability))
	}
	if game.Implements(improver) && s.game.Batcher == nil {
		slips = append(slips, fmt.Errorf("%v has Improve, which is only looked for on a batch; add a Batch method whose result embeds games.PlainBatch and has Improve", game))
	}
	if s.game.Batcher != nil && len(s.entries) > 0 {
		slips = append(slips, missedCapability[E](reflect.TypeOf(s.game.Batcher.Batch(s.entries)), improver))
	}
	return errors.Join(slips...)
}

// missedCapability says why a type that seems meant to have a capability does not.
func missedCapability[E any](own, capability reflect.Type) error {
	var present, missing []string
	for want := range capability.Methods() {
		if _, required := reflect.TypeFor[games.Game[E]]().MethodByName(want.Name); required {
			continue
		}
		got, visible := signature(own, want.Name), true
		if got == nil {
			got, visible = signature(reflect.PointerTo(own), want.Name), false
		}
		switch {
		case got == want.Type && visible:
			present = append(present, want.Name)
		case got == want.Type:
			return fmt.Errorf("%s has a pointer receiver, so a value of %v hides it; use a *%[2]v, or give %[1]s a value receiver", want.Name, own)
		case got != nil && shareAType(got, want.Type):
			return fmt.Errorf("%v has %s, which is never called; make it %s, or rename it if it is meant for something else",
				own, declaration(want.Name, got), declaration(want.Name, want.Type))
		default:
			missing = append(missing, declaration(want.Name, want.Type))
		}
	}
	if len(present) > 0 && len(missing) > 0 {
		name, _, _ := strings.Cut(capability.String(), "[")
		return fmt.Errorf("%v has %s, but is no %s until you add %s", own, strings.Join(present, " and "), name, strings.Join(missing, " and "))
	}
	return nil
}

// signature returns the type of a method without its receiver, or nil if there is no such method.
func signature(own reflect.Type, name string) reflect.Type {
	method, ok := own.MethodByName(name)
	if !ok {
		return nil
	}
	return reflect.FuncOf(slices.Collect(method.Type.Ins())[1:], slices.Collect(method.Type.Outs()), method.Type.IsVariadic())
}

func declaration(name string, signature reflect.Type) string {
	return name + strings.TrimPrefix(signature.String(), "func")
}

// shareAType tells an attempt at a method from a namesake, such as a game's own
// Players() int, whose signature has nothing in common with it.
func shareAType(got, want reflect.Type) bool {
	wanted := mentioned(want)
	return slices.ContainsFunc(mentioned(got), func(t reflect.Type) bool { return slices.Contains(wanted, t) })
}

// mentioned lists the types in a signature, looking inside pointers, slices and iterators.
func mentioned(signature reflect.Type) []reflect.Type {
	types := slices.AppendSeq(slices.Collect(signature.Ins()), signature.Outs())
	for i := 0; i < len(types); i++ {
		switch t := types[i]; {
		case t.Kind() == reflect.Func && t.CanSeq():
			types = append(types, t.In(0).In(0))
		case t.Name() == "" && (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice):
			types = append(types, t.Elem())
		}
	}
	return types
}
