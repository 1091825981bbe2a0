package layout

import "slices"

// ranks gives each box its column. Unless the arrows form a cycle, each leads to a higher one.
func ranks(count int, arrows []Arrow) []int {
	sorted := sortBoxes(count, arrows)
	position := sift(sorted, arrows)
	later, arriving := make([][]int, count), make([]int, count)
	for _, a := range arrows {
		if position[a.From] > position[a.To] {
			a.From, a.To = a.To, a.From
		}
		if a.From != a.To {
			later[a.From] = append(later[a.From], a.To)
			arriving[a.To]++
		}
	}
	rank := make([]int, count)
	for _, box := range sorted {
		for _, next := range later[box] {
			rank[next] = max(rank[next], rank[box]+1)
		}
	}
	// A box that more arrows leave than reach shortens them by moving right.
	for _, box := range slices.Backward(sorted) {
		if len(later[box]) > arriving[box] {
			rank[box] = rank[slices.MinFunc(later[box], func(a, b int) int { return rank[a] - rank[b] })] - 1
		}
	}
	return rank
}

// sortBoxes searches depth first, from the boxes that most weight leaves and along heavy arrows first.
func sortBoxes(count int, arrows []Arrow) []int {
	leaving, surplus, roots := make([][]int, count), make([]int, count), make([]int, count)
	arrows = slices.Clone(arrows)
	slices.SortStableFunc(arrows, func(a, b Arrow) int { return b.Weight - a.Weight })
	for _, a := range arrows {
		leaving[a.From] = append(leaving[a.From], a.To)
		surplus[a.From] += a.Weight
		surplus[a.To] -= a.Weight
	}
	for i := range roots {
		roots[i] = i
	}
	slices.SortStableFunc(roots, func(a, b int) int { return surplus[b] - surplus[a] })
	var finished, path []int
	seen := make([]bool, count)
	for _, root := range roots {
		if !seen[root] {
			seen[root], path = true, append(path, root)
		}
		for len(path) > 0 {
			box := path[len(path)-1]
			if len(leaving[box]) == 0 {
				finished, path = append(finished, box), path[:len(path)-1]
				continue
			}
			next := leaving[box][0]
			if leaving[box] = leaving[box][1:]; !seen[next] {
				seen[next], path = true, append(path, next)
			}
		}
	}
	slices.Reverse(finished)
	return finished
}

// sift moves each box in turn to where the least weight points backwards, and returns the position of each.
func sift(sorted []int, arrows []Arrow) []int {
	const rounds = 8
	// A pull is what is gained by being after another box rather than before it.
	type pull struct{ other, gain int }
	pulls, position := make([][]pull, len(sorted)), make([]int, len(sorted))
	for _, a := range arrows {
		if a.From != a.To {
			pulls[a.From], pulls[a.To] = append(pulls[a.From], pull{a.To, -a.Weight}), append(pulls[a.To], pull{a.From, a.Weight})
		}
	}
	for i, box := range sorted {
		position[box] = i
	}
	for round, moved := 0, true; moved && round < rounds; round++ {
		moved = false
		for box, own := range pulls {
			slices.SortFunc(own, func(a, b pull) int { return position[a.other] - position[b.other] })
			gain, present, best, target := 0, 0, 0, 0
			for i, p := range own {
				if gain += p.gain; position[p.other] < position[box] {
					present = gain
				}
				if gain > best && (i == len(own)-1 || own[i+1].other != p.other) {
					best, target = gain, position[p.other]+1
				}
			}
			if best > present {
				move(sorted, position, position[box], target)
				moved = true
			}
		}
	}
	return position
}

// move puts the box at one position before the one at another.
func move(sorted, position []int, from, target int) {
	step := -1
	if target > from {
		step, target = 1, target-1
	}
	for i := from; i != target; i += step {
		sorted[i], sorted[i+step] = sorted[i+step], sorted[i]
		position[sorted[i]], position[sorted[i+step]] = i, i+step
	}
}

// A part has the indexes of some boxes that arrows connect, and of those arrows.
type part struct{ boxes, arrows []int }

// parts returns the parts of a level, the largest first.
func parts(count int, arrows []Arrow) []*part {
	leader := make([]int, count)
	for i := range leader {
		leader[i] = i
	}
	find := func(box int) int {
		for ; leader[box] != box; box = leader[box] {
			leader[box] = leader[leader[box]]
		}
		return box
	}
	for _, a := range arrows {
		leader[find(a.From)] = find(a.To)
	}
	var all []*part
	led := make([]*part, count)
	for box := range count {
		by := find(box)
		if led[by] == nil {
			led[by] = &part{}
			all = append(all, led[by])
		}
		led[by].boxes = append(led[by].boxes, box)
	}
	for i, a := range arrows {
		p := led[find(a.From)]
		p.arrows = append(p.arrows, i)
	}
	slices.SortStableFunc(all, func(a, b *part) int { return len(b.boxes) - len(a.boxes) })
	return all
}
