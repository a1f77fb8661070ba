package odds

// plainScatter lands two volleys on the mass in source, which has a toss for
// each range r. For each row n and each k that across has, it adds
//
//	source[r] · down[n·stride+r] · across[k·stride+r]
//
// to rows[n][first+k·stride+r]. Nothing that it is given may be empty.
func plainScatter(rows [][]toss, first, stride int, source []toss, down, across []float64) {
	for n, row := range rows {
		row = row[first:][:len(across)]
		for r, p := range down[n*stride:][:len(source)] {
			heads, tails := source[r][0].times(p), source[r][1].times(p)
			for k := r; k < len(across); k += stride {
				row[k][0].add(heads.times(across[k]))
				row[k][1].add(tails.times(across[k]))
			}
		}
	}
}
