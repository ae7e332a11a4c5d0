# frozen_string_literal: true

module StandIn
  # Questions about closed sets of faces, whichever way each face happens to point.
  module Shell
    # Along no edge or face that a test would draw.
    RAY = V.unit([0.5377, 0.3188, 0.7806]).freeze

    module_function

    def inside?(faces, point)
      faces.count do |face|
        reach = -face.plane.height(point) / V.dot(face.normal, RAY)
        next false unless reach.positive? && reach.finite?

        hit = V.add(point, V.scale(RAY, reach))
        Box.meet?(face.box, [hit, hit]) && face.covers?(hit)
      end.odd?
    end

    # @return [Hash{Face => Integer}] 1 for a face that points out of the solid, -1 for one that points in
    def senses(faces)
      faces.each_with_object({}) do |seed, known|
        next if known.key?(seed)

        leaves = V.dot(seed.normal, RAY).positive?
        known[seed] = inside?(faces - [seed], seed.interior) == leaves ? -1 : 1
        spread(seed, known)
      end
    end

    def spread(seed, known)
      queue = [seed]
      while (face = queue.pop)
        face.edges.each do |edge|
          (edge.faces.reject { |other| known.key?(other) }).each do |other|
            known[other] = other.against?(edge) == face.against?(edge) ? -known[face] : known[face]
            queue << other
          end
        end
      end
    end

    def volume(faces)
      origin = faces[0].plane.origin
      senses(faces).sum { |face, sense| -sense * face.area * face.plane.height(origin) } / 3
    end
  end
end
