package roster

import (
	"fmt"
	"slices"
)

var countsDown = pattern(`(?i)(\d+) *(?:(?:down )?to|through|[-–—→…]|\.\.+) *(?:\pL+ )?1\b`)

// countdown returns where each of count numbers is in a cell under a heading
// such as "Towns 10 to 1", and nil under any other.
func countdown(heading string, count int) (order []int) {
	if count < 2 || heading == "" {
		return nil
	}
	if match := countsDown().FindStringSubmatch(heading); match != nil && atoi(match[1]) == count {
		for place := range count {
			order = append(order, count-1-place)
		}
	}
	return order
}

// checkOrder refuses to order columns by the points in their headings when the
// rules give other values, since a town's points are then not its number.
func (s *survey) checkOrder(t trial) error {
	if t.layout == nil || t.shape != numberCells || slices.IsSorted(t.entry) || s.game.valuesCount() {
		return nil
	}
	heading := s.header.Cell(t.entry[0])
	if slices.ContainsFunc(words(heading), func(word string) bool { return among(word, "point points pt pts value worth") }) {
		return fmt.Errorf("the headings give points, and the rules have values of their own; list the columns in the order of those values, as with --columns %s",
			spell(slices.Sorted(slices.Values(t.entry))))
	}
	return nil
}
