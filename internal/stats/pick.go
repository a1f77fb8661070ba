package stats

// Pick lays the weights of at least one item end to end, and returns the index of
// the item that covers a point. The last takes whatever rounding leaves uncovered.
func Pick[T any](items []T, weight func(T) float64, point float64) int {
	for i, item := range items {
		if point -= weight(item); point < 0 {
			return i
		}
	}
	return len(items) - 1
}

// PickWeight is [Pick] among bare weights.
func PickWeight(weights []float64, point float64) int {
	return Pick(weights, func(weight float64) float64 { return weight }, point)
}
