package puppet

import "github.com/purser-iac/purser/catalog/value"

// Data is the part of [Context] that asks Hiera.
type Data interface {
	// Lookup finds one key. A key whose value is undef is found.
	Lookup(request LookupRequest) (v value.Value, found bool, err error)
}

// A LookupRequest is a question to Hiera.
type LookupRequest struct {
	Key string
	// Merge is nil, the name of a strategy, or a hash of its options.
	Merge value.Value
}

func lookupFunctions() []*Function { return nil }
