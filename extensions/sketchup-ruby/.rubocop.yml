AllCops:
  TargetRubyVersion: 2.7
  NewCops: disable
  SuggestExtensions: false

# Git sets the line ends.
Layout/EndOfLine:
  Enabled: false

# Geometry is arithmetic, which these cops count as complexity.
Metrics/AbcSize:
  Max: 40
Metrics/CyclomaticComplexity:
  Max: 12
Metrics/PerceivedComplexity:
  Max: 12
Metrics/MethodLength:
  Max: 25
Metrics/ClassLength:
  Max: 250
Metrics/ModuleLength:
  Max: 250
Metrics/ParameterLists:
  Max: 7
  MaxOptionalParameters: 5

Naming/MethodParameterName:
  MinNameLength: 1

# The stand-in must use the vendor's names and signatures.
Naming/MethodName:
  # SketchUp names its observers' callbacks.
  AllowedPatterns: ['\Aon[A-Z]']
  Exclude: ["stand-in/api/**/*"]
Naming/ConstantName:
  Exclude: ["stand-in/api/**/*"]
Naming/PredicateName:
  Exclude: ["stand-in/api/**/*"]
Naming/AccessorMethodName:
  Exclude: ["stand-in/api/**/*"]
Style/OptionalBooleanParameter:
  Exclude: ["stand-in/api/**/*"]
