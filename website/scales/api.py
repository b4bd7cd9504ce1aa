from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from rules_engine.duel.scales.library import shipped
from website.kit import api
from website.scales.serializers import ShippedScale, ShippedScaleSerializer


class Scales(api.Resource):
    serializer_class = ShippedScaleSerializer
    filter_backends = ()

    @extend_schema(responses=ShippedScaleSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The shipped scales."""
        rows = [ShippedScale(key, scale) for key, scale in shipped().items()]
        return self.page(rows, ShippedScaleSerializer)
