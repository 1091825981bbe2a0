// Package shard splits a run over machines, and checks that the results that come back make one whole run.
package shard

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

// maxCount is far more shards than any scheduler offers.
const maxCount = 100_000

// A Part is shard Index of Count, from 1. The zero Part is the whole run.
type Part struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// Parse reads I/N.
func Parse(text string) (Part, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	part := Part{index, count}
	if indexErr != nil || countErr != nil || !part.isValid() {
		return Part{}, fmt.Errorf("'%s' is not I/N with I from 1 to N, such as 2/4", text)
	}
	return part, nil
}

func (p Part) isValid() bool { return 1 <= p.Index && p.Index <= p.Count && p.Count <= maxCount }

func (p Part) String() string { return fmt.Sprintf("%d/%d", p.Index, p.Count) }

// IsWhole reports whether the part is all of its run.
func (p Part) IsWhole() bool { return p.Count <= 1 }

// Has reports whether a node belongs to this part. The name alone decides, so no node moves when others come or go.
func (p Part) Has(name string) bool {
	if p.IsWhole() {
		return true
	}
	sum := sha256.Sum256([]byte(name))
	return binary.BigEndian.Uint64(sum[:])%uint64(p.Count) == uint64(p.Index-1)
}

// Digest returns a short stand-in for a long text, for use in a [Run].
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
