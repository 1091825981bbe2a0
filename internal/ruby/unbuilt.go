package ruby

func isStandardFeature(string) bool                          { return false }
func (c *Class) unbuiltConstant(string) (Value, bool, error) { return nil, false, nil }
func (c *Class) unbuiltMethod(string, bool) (string, bool)   { return "", false }
